// Usage: colyseus-load.ts KIND PORT PLAYERS. Walks a crowd with Colyseus's own client. It prints "measuring" once the
// crowd has settled, and at SIGTERM a LoadReport of the time since.

import { once } from 'node:events';
import { Client, type Room } from '@colyseus/sdk';
import { MathUtils } from 'three';
import { SIDE_METRES } from '../crowd/world.ts';
import { SETTLING_SECONDS, SPREADING_SECONDS, waitSeconds, watchRates } from '../harness/window.ts';
import { type LoadReport, MOVE, type Pose, ROOM_NAME, SENDS_PER_SECOND, USE } from './colyseus-contract.ts';
import { between, STANDING_HEIGHT, TICKS_PER_SECOND, turnToward, WALK_SPEED, Wanderer } from './walking.ts';

const TICKS_PER_SEND = TICKS_PER_SECOND / SENDS_PER_SECOND;
/** A server that is behind answers slowly, so several join at once. */
const JOINS_AT_ONCE = 20;

const [kind, port, count] = process.argv.slice(2);
const received = { bytes: 0, patches: 0 };

class Walker {
  readonly room: Room;
  readonly #wanderer = new Wanderer();
  #sendsUntilUse = between(0, 7.5) * SENDS_PER_SECOND;
  readonly #pose: Pose = { x: 0, y: STANDING_HEIGHT, z: 0, yaw: 0 };

  /** One core cannot decode everyone's patches, so most clients only count theirs. */
  constructor(room: Room, decodes: boolean) {
    this.room = room;
    const decode = room.serializer.patch.bind(room.serializer);
    room.serializer.patch = (bytes, cursor) => {
      received.bytes += bytes.byteLength;
      received.patches++;
      return decodes ? decode(bytes, cursor) : [];
    };
    room.onMessage('sound', () => {});
    room.onLeave((code) => {
      throw new Error(`Colyseus closed a client with ${code}`);
    });
  }

  send(): void {
    const heading = this.#wanderer.headingAfter(TICKS_PER_SEND);
    const floats = kind === 'rapier' || kind === 'busy' ? [heading] : this.#walk(heading);
    this.room.sendBytes(MOVE, new Uint8Array(new Float32Array(floats).buffer));
    if (kind !== 'busy' || --this.#sendsUntilUse > 0) return;
    this.room.sendBytes(USE, new Uint8Array());
    this.#sendsUntilUse = between(2.5, 7.5) * SENDS_PER_SECOND;
  }

  #walk(heading: number): number[] {
    const pose = this.#pose;
    const stride = WALK_SPEED / SENDS_PER_SECOND;
    const walled = (metres: number): number => MathUtils.clamp(metres, -SIDE_METRES / 2, SIDE_METRES / 2);
    pose.x = walled(pose.x - Math.sin(heading) * stride);
    pose.z = walled(pose.z - Math.cos(heading) * stride);
    pose.yaw = turnToward(pose.yaw, heading, TICKS_PER_SEND);
    return [pose.x, pose.y, pose.z, pose.yaw];
  }
}

/** A third of them send on each tick, as our bots do. */
function keepWalking(walkers: Walker[]): void {
  const began = performance.now();
  let ticks = 0;
  const tick = (): void => {
    for (let i = ticks++ % TICKS_PER_SEND; i < walkers.length; i += TICKS_PER_SEND) walkers[i]?.send();
    setTimeout(tick, Math.max(began + (ticks * 1000) / TICKS_PER_SECOND - performance.now(), 0));
  };
  tick();
}

const client = new Client(`ws://127.0.0.1:${port}`);
const watcher = new Walker(await client.create(ROOM_NAME), true);
const walkers = [watcher];
keepWalking(walkers);
while (walkers.length < Number(count)) {
  const join = async (): Promise<number> => walkers.push(new Walker(await client.joinById(watcher.room.roomId), false));
  await Promise.all(Array.from({ length: Math.min(JOINS_AT_ONCE, Number(count) - walkers.length) }, join));
}
await waitSeconds(kind === 'busy' ? SPREADING_SECONDS : SETTLING_SECONDS);

function watchMoves(list: 'players' | 'props'): () => number {
  const whereabouts = (): string[] =>
    [...(watcher.room.state[list]?.values() ?? [])].map(({ x, z }: Pose) => `${x} ${z}`);
  const before = whereabouts();
  return () => whereabouts().filter((now, index) => now !== before[index]).length;
}

const [playersMoved, propsMoved] = [watchMoves('players'), watchMoves('props')];
const stopped = once(process, 'SIGTERM');
console.log('measuring');
const endWindow = await watchRates(() => received);
await stopped;
const rates = await endWindow();
const report: LoadReport = {
  kbPerClient: rates.bytes / walkers.length / 1000,
  patchesPerSecond: rates.patches / walkers.length,
  seenMoving: playersMoved(),
  propsSeenMoving: propsMoved(),
};
process.stdout.write(`${JSON.stringify(report)}\n`, () => process.exit());
