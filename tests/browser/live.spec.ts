// A world changes under travelers who are in the air, afloat, away or busy.

import { join } from 'node:path';
import type { Route } from '@playwright/test';
import type { Status } from '../../web/bridge/messages.ts';
import { test as base, expect } from './support/fixtures.ts';
import { hueBetween } from './support/garden.ts';
import { distance, type Player } from './support/player.ts';
import { STALL_PATH } from './support/proxy.ts';
import { entryObjects, objectById, type World, writeEditedWorld } from './support/world.ts';

const QUICK = { backend: 'webgl2', fps: '3' };
const GREEN = { color: '#10d010', test: hueBetween(105, 135) };
const BLUE = { color: '#1030e0', test: hueBetween(220, 250) };
/** Of the view from the spawn: the middle of the garden wall. */
const WALL = { left: 0.48, right: 0.57, top: 0.28, bottom: 0.35 };
const MAX_TRIES_AT_MID_JUMP = 12;

type Edit = (world: World) => void;

const test = base.extend<{ revise: (...edits: Edit[]) => Promise<string> }>({
  /** Applies the yard with these edits, and returns the hash that is then live. */
  revise: async ({ server, scratch }, use) => {
    await use(async (...edits) => {
      const file = writeEditedWorld(join(scratch, 'revised'), (world) => {
        for (const edit of edits) edit(world);
      });
      const outcome = await server.apply(file);
      expect(outcome.code, outcome.stderr).toBe(0);
      return server.liveHash();
    });
  },
});

function paintWall(color: string): Edit {
  return (world) => Object.assign(objectById(world, 'garden-wall'), { material: { color } });
}

/** An edit of collision, which makes the simulation fork in earnest. */
function shiftWall(x: number): Edit {
  return (world) => Object.assign(objectById(world, 'garden-wall'), { position: [x, 1, -5] });
}

function addRock(position: number[]): Edit {
  return (world) => entryObjects(world).push({ id: 'rock', shape: 'box', position, scale: 1.5 });
}

const addFerry: Edit = (world) =>
  entryObjects(world).push(
    {
      id: 'ferry',
      shape: 'box',
      position: [0, 0.15, 10],
      scale: [3, 0.3, 3],
      platform: {
        stops: [
          [0, 0, 0],
          [0, 0, 300],
        ],
        speed: 3,
        running: false,
      },
    },
    {
      id: 'tiller',
      position: [0, 1, 10],
      interactions: [{ id: 'go', prompt: 'Cast off', effects: [{ platform: 'ferry' }] }],
    },
  );

function plays(player: Player, hash: string): Promise<unknown> {
  return player.until('plays the revision', ({ status }) => status.phase === 'playing' && status.documentHash === hash);
}

/** Keeps every status that the engine sends, since looking from outside would miss the moment of a swap. */
function recordStatuses(): void {
  const statuses: Status[] = [];
  Object.assign(window, { statuses });
  window.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      this.addEventListener('message', ({ data }) => data.type === 'status' && statuses.push(data.status));
    }
  };
}

/** The last status before the swap to a revision, and all of those since. */
async function aroundSwap(player: Player, hash: string): Promise<{ before: Status; since: [Status, ...Status[]] }> {
  await plays(player, hash);
  const statuses: Status[] = await player.page.evaluate('statuses');
  const [before, first, ...rest] = statuses.slice(statuses.findIndex(({ documentHash }) => documentHash === hash) - 1);
  if (!before || !first) throw new Error('No swap was recorded.');
  return { before, since: [first, ...rest] };
}

test('an apply in mid-jump or mid-ride costs at most one correction', async ({ openPlayer, revise }) => {
  await revise(addFerry);
  const player = await openPlayer({ name: 'Ada', query: QUICK, prepare: (page) => page.addInitScript(recordStatuses) });

  await test.step('a jump goes on, and lands where it would have', async () => {
    const ground = (await player.rest()).status.position;
    for (let attempt = 1; ; attempt++) {
      expect(attempt, 'swaps that all missed the jump').toBeLessThanOrEqual(MAX_TRIES_AT_MID_JUMP);
      const jump = (): Promise<void> => player.page.keyboard.press('Space', { delay: 40 });
      await player.until('takes off', ({ status }) => !status.grounded, jump);
      let hash = '';
      const applied = revise(addFerry, shiftWall(attempt / 10)).then((live) => (hash = live));
      await Promise.all([applied, player.until('the swap', ({ status }) => status.documentHash === hash, jump)]);
      const landed = (await player.rest()).status;
      const { before, since } = await aroundSwap(player, hash);
      expect(distance(landed.position, ground)).toBeLessThan(0.01);
      expect(landed.corrections - before.corrections).toBeLessThanOrEqual(1);
      if ([before, since[0]].every(({ position }) => position[1] > ground[1] + 0.3)) break;
    }
  });

  await test.step('a rider stays on the deck, and the ferry keeps its way', async () => {
    const [, deckY, startZ] = (await player.walkTo(0, 10, 0.5)).status.position;
    await player.act('Cast off');
    await player.until('is under way', ({ status }) => status.position[2] > startZ + 2);
    const hash = await revise(addFerry, shiftWall(-1));
    const { before } = await aroundSwap(player, hash);
    const { status } = await player.until('rides on', ({ status }) => status.position[2] > before.position[2] + 3);
    expect(status.corrections - before.corrections).toBeLessThanOrEqual(1);
    let z = before.position[2];
    for (const { grounded, position, phase } of (await aroundSwap(player, hash)).since) {
      expect({ grounded, phase }).toEqual({ grounded: true, phase: 'playing' });
      expect(position[1]).toBeCloseTo(deckY, 2);
      expect(position[2]).toBeGreaterThanOrEqual(z);
      z = position[2];
    }
  });
});

/** Animation frames wait for `resumeFrames`, as in a hidden tab. It runs in pages and in workers. */
function suspendFrames(): void {
  const request = self.requestAnimationFrame;
  const waiting: FrameRequestCallback[] = [];
  self.requestAnimationFrame = (callback) => waiting.push(callback);
  const resumeFrames = (): void => {
    self.requestAnimationFrame = request;
    for (const callback of waiting) self.requestAnimationFrame(callback);
  };
  Object.assign(self, { resumeFrames, framesWaiting: () => waiting.length });
}

/** Stops its thread until the request is answered. A browser will not itself freeze a page that is being driven. */
function freeze(path: string): void {
  const request = new XMLHttpRequest();
  request.open('POST', path, false);
  request.send();
}

for (const placement of ['page', 'worker']) {
  test(`a hidden tab holds up no apply, and catches up: drawn in the ${placement}`, async ({
    openPlayer,
    revise,
    lossyProxy: proxy,
  }) => {
    const player = await openPlayer({ name: 'Ada', origin: proxy.url, query: { ...QUICK, placement } });
    const { page } = player;
    const before = (await player.rest()).status;
    const scopes = [page, ...page.workers()] as Pick<typeof page, 'evaluate'>[];
    const everywhere = <T>(script: string): Promise<T[]> =>
      Promise.all(scopes.map((scope) => scope.evaluate<T>(script)));

    const whileHidden = async (wall: typeof GREEN, meanwhile: () => Promise<string>): Promise<void> => {
      await player.setHidden(true);
      await everywhere(`(${suspendFrames})()`);
      await expect.poll(async () => Math.max(...(await everywhere<number>('framesWaiting()')))).toBeGreaterThan(0);
      const hash = await meanwhile();
      await everywhere('resumeFrames()');
      await player.setHidden(false);
      await plays(player, hash);
      await expect
        .poll(async () => (await player.picture(`unhidden-${placement}`)).share(wall.test, WALL))
        .toBeGreaterThan(0.9);
      const { status } = await player.rest();
      expect(status).toMatchObject({ player: before.player, position: before.position });
    };

    await test.step('without frames, it follows two applies unseen', () =>
      whileHidden(GREEN, async () => {
        await revise(shiftWall(0.2));
        const hash = await revise(paintWall(GREEN.color));
        await plays(player, hash);
        return hash;
      }));

    await test.step('frozen, it misses two and wakes to the last', () =>
      whileHidden(BLUE, async () => {
        const thawed = everywhere(`(${freeze})(${JSON.stringify(STALL_PATH)})`);
        await expect.poll(() => proxy.stalled.length).toBe(scopes.length);
        await revise(shiftWall(0.4));
        const hash = await revise(paintWall(BLUE.color));
        for (const response of proxy.stalled) response.end();
        await thawed;
        return hash;
      }));
  });
}

test('a rock on a traveler is refused, and what is done during a swap is not lost', async ({
  openPlayer,
  lossyProxy: proxy,
  revise,
  server,
  scratch,
}) => {
  const player = await openPlayer({ name: 'Ada', origin: proxy.url, query: { ...QUICK, placement: 'page' } });
  const { page } = player;
  await player.takeYardLantern();
  const before = await player.walkTo(0, 6);

  await test.step('the refusal names her, and she plays on in the old world', async () => {
    const picture = await player.picture();
    const outcome = await server.apply(writeEditedWorld(join(scratch, 'rock'), addRock(before.status.position)));
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(/Ada/) });
    const { status } = await player.until('has dropped the revision', ({ status }) => !status.preparing);
    expect(status).toMatchObject({ documentHash: before.status.documentHash, position: before.status.position });
    expect((await player.picture()).differenceFrom(picture)).toBeLessThan(0.03);
  });

  await test.step('a choice in the satchel and a key, made after the room has swapped and before she hears of it', async () => {
    const download = new Promise<Route>((hold) => page.context().route('**/revisions/**', hold, { times: 1 }));
    const applied = revise(shiftWall(1));
    await page.keyboard.press('KeyI');
    const manifest = await download;
    proxy.holdRoom();
    await manifest.continue();
    await expect.poll(() => server.liveHash(), { intervals: [50] }).not.toBe(before.status.documentHash);
    await page.keyboard.press('Enter');
    await page.keyboard.down('KeyA');
    expect((await player.report()).status.documentHash).toBe(before.status.documentHash);
    proxy.releaseRoom();

    await plays(player, await applied);
    const [x] = (await player.report()).status.position;
    await player.until(
      'carries it and walks on',
      ({ status }) => !!status.satchel[0]?.carried && status.position[0] < x - 2,
    );
    await page.keyboard.up('KeyA');
    expect(proxy.connections, 'she never had to reconnect').toBe(1);
  });
});

test('a closed tab resumes after 36 updates, beside the rock that took its spot', async ({ openPlayer, revise }) => {
  const first = await openPlayer({ name: 'Ada', query: QUICK });
  const kept: Edit = (world) => Object.assign(objectById(world, 'lantern').pickup as object, { keep: true });
  await plays(first, await revise(kept));
  await first.takeYardLantern();
  await first.choose('Carry lantern');
  await first.until('carries it', ({ status }) => !!status.satchel[0]?.carried);
  const before = (await first.walkTo(-2, 7)).status;
  const comeBack = await first.leave();

  for (let update = 1; update < 36; update++) await revise(kept, shiftWall(update / 100));
  const hash = await revise(kept, addRock(before.position));

  const again = await comeBack();
  await again.arrive();
  const { status } = await again.rest();
  expect(status).toMatchObject({
    documentHash: hash,
    revision: before.revision + 36,
    player: before.player,
    satchel: before.satchel,
  });
  expect(distance(status.position, before.position)).toBeGreaterThan(1);
  expect(distance(status.position, before.position)).toBeLessThan(2.2);
});
