// Our side: the real server, and real bots.

import { join } from 'node:path';
import { BUSY_WORLD } from '../crowd/busy.ts';
import { CROWD_WORLD } from '../crowd/world.ts';
import { Child, type Core, QUICK_POLL_MS, until } from './child.ts';
import { Metrics } from './metrics.ts';
import { PROGRAM, scratchFolder } from './paths.ts';
import { SETTLING_SECONDS, SPREADING_SECONDS, waitSeconds, watchRates } from './window.ts';

export const EDITOR_KEY = 'key-for-the-benchmarks';
/** Bots are told when to stop, but would stop by themselves. */
const MAX_BOT_SECONDS = 900;

export type Words = (string | number)[];

export interface BotsReport {
  joined: number;
  dropped: number;
  corrections: number;
  longestLagMs: number;
  roundTripMs: number;
  reconnections: number;
  revisionsApplied: number;
}

/** What a server did over a window. CPU is in milliseconds a second. */
export interface Load {
  cpu: number;
  botsCpu: number;
  /** The same outside the kernel, which is nearly all the engine's. */
  botsEngineCpu: number;
  kbPerClient: number;
  /** Of the slowest room that was watched. */
  ticksPerSecond: number;
  /** Rounded up to a bound of the server's histogram. */
  p99TickMs: number;
  peakMib: number;
}

export class Server implements AsyncDisposable {
  url = '';
  readonly process: Child;
  readonly #scratch = scratchFolder();
  readonly dataFolder = join(this.#scratch.path, 'data');
  readonly #bots: Child[] = [];

  private constructor(world: string, core: Core, flags: Words) {
    const folder = ['--world', world, '--data-dir', this.dataFolder, ...flags];
    this.process = new Child(core, PROGRAM, ['serve', '--port', 0, '--editor', '--editor-key', EDITOR_KEY, ...folder]);
  }

  static async start(world = CROWD_WORLD, core: Core = 'server', flags: Words = []): Promise<Server> {
    const server = new Server(world, core, flags);
    server.url = new URL(await server.process.printed(/^\s*Play:\s+(\S+)\s/m)).origin;
    return server;
  }

  /** A body is sent as JSON, unless it is bytes. */
  async request(path: string, method = 'GET', body?: unknown): Promise<Response> {
    const headers = { Authorization: `Bearer ${EDITOR_KEY}`, 'Content-Type': 'application/json' };
    const sent = body instanceof Uint8Array ? new Uint8Array(body) : JSON.stringify(body);
    const response = await fetch(this.url + path, { method, headers, body: sent });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response;
  }

  async metrics(): Promise<Metrics> {
    return new Metrics(await (await this.request('/metrics')).text());
  }

  async travelers(): Promise<number> {
    return (await this.metrics()).total('travelers');
  }

  /** Returns once the file is live in the development room. */
  async apply(file: string, flags: Words): Promise<void> {
    await Child.json(
      PROGRAM,
      ['apply', file, '--url', this.url, '--editor-key', EDITOR_KEY, '--json', ...flags],
      'any',
    );
  }

  /** The same of a save. Gives how many players took part. */
  async applySaved(baseRevision: number, baseHash: string): Promise<number> {
    const path = '/api/authoring/development';
    await this.request(path, 'POST', { baseRevision, baseHash });
    const look = async (): Promise<{ state: string; reason: string; ready: number } | false> => {
      const { operation } = await (await this.request(path)).json();
      return operation.state !== 'preparing' && operation;
    };
    const { state, reason, ready } = await until('the apply is decided', look, QUICK_POLL_MS);
    if (state !== 'live') throw new Error(`an apply was rejected: ${reason}`);
    return ready;
  }

  /** Returns once the latest save is live in every public room. */
  async release(): Promise<void> {
    await Child.json(PROGRAM, ['release', '--url', this.url, '--editor-key', EDITOR_KEY, '--json'], 'any');
  }

  /** Of its default world. Gives their ids. */
  async makeRooms(count: number): Promise<string[]> {
    const ids: string[] = [];
    while (ids.length < count) ids.push((await (await this.request('/api/authoring/rooms', 'POST')).json()).id);
    return ids;
  }

  /** Their `finish` gives a BotsReport. */
  startBots(count: number, flags: Words = [], through = this.url): Child {
    const run = ['--url', through, '--count', count, '--seconds', MAX_BOT_SECONDS, '--json'];
    const bots = new Child('load', PROGRAM, ['bots', ...run, ...flags]);
    this.#bots.push(bots);
    return bots;
  }

  /** The same, and waits until they are all in. */
  async admit(count: number, flags: Words = [], through = this.url): Promise<Child> {
    const wanted = (await this.travelers()) + count;
    const bots = this.startBots(count, flags, through);
    await until(`${count} bots have joined`, async () => {
      bots.checkRunning();
      return (await this.travelers()) >= wanted;
    });
    return bots;
  }

  /** What it returns ends the window. */
  async beginWindow(bots: Child, rooms = ['default']): Promise<() => Promise<Load>> {
    const before = await this.metrics();
    const slowestPace = await this.#watchSlowestRoom(rooms);
    const rates = await watchRates(async () => ({
      sent: (await this.metrics()).total('sent_bytes_total'),
      cpu: this.process.cpuMs(),
      botsCpu: bots.cpuMs(),
      botsEngineCpu: bots.userMs(),
    }));
    return async () => {
      const { sent, ...cpus } = await rates();
      const after = await this.metrics();
      return {
        ...cpus,
        kbPerClient: sent / after.total('travelers') / 1000,
        ticksPerSecond: await slowestPace(),
        p99TickMs: after.quantileSince(before, 'tick_seconds', 0.99) * 1000,
        peakMib: this.process.peakMib(),
      };
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const child of [...this.#bots, this.process]) await child[Symbol.asyncDispose]();
    this.#scratch[Symbol.dispose]();
  }

  /** One room at a time, so that each is asked when its own window's clock is read. */
  async #watchSlowestRoom(rooms: string[]): Promise<() => Promise<number>> {
    const windows: (() => Promise<{ tick: number }>)[] = [];
    for (const room of rooms) {
      const health = async (): Promise<{ tick: number }> => (await this.request(`/api/rooms/${room}/health`)).json();
      windows.push(await watchRates(async () => ({ tick: (await health()).tick })));
    }
    return async () => {
      let slowest = Number.POSITIVE_INFINITY;
      for (const endWindow of windows) slowest = Math.min(slowest, (await endWindow()).tick);
      return slowest;
    };
  }
}

export const BUSY_CROWD = { world: BUSY_WORLD, flags: ['--busy'], settling: SPREADING_SECONDS };

/** One room of wandering bots, over a steady window. */
export async function runCrowd(
  players: number,
  seconds: number,
  { world = CROWD_WORLD, flags = [] as Words, settling = SETTLING_SECONDS } = {},
): Promise<Load & BotsReport> {
  await using server = await Server.start(world);
  const bots = await server.admit(players, flags);
  await waitSeconds(settling);
  const endWindow = await server.beginWindow(bots);
  await waitSeconds(seconds);
  return { ...(await endWindow()), ...(await bots.finish<BotsReport>()) };
}
