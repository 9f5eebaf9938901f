import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { objectById, writeEditedWorld } from '../../tests/browser/support/world.ts';
import { enter, openBrowser, reportOf } from '../harness/browser.ts';
import { until } from '../harness/child.ts';
import { type BotsReport, Server } from '../harness/darkwind.ts';
import type { Part } from '../harness/part.ts';
import { BUNDLED_WORLD, scratchFolder } from '../harness/paths.ts';
import { atMost, exactly } from '../harness/table.ts';
import { waitSeconds } from '../harness/window.ts';

const MINUTES = 20;
const APPLY_SECONDS = 5;
const APPLIES = (MINUTES * 60) / APPLY_SECONDS;
/** One of these leaves after each apply, and a new one comes. */
const PARTIES = 10;
const MAX_GROWTH = 1.02;

type Reading = Record<string, number>;

/** Moves a wall, and gives it a look that it has never had, so that each revision needs something new. */
function writeEdit(folder: string, count: number): string {
  const color = `#${((count * 0x9e3779) & 0xffffff).toString(16).padStart(6, '0')}`;
  const change = { position: [8 + (count % 7) / 10, 1, -4], material: { color } };
  return writeEditedWorld(folder, (world) => Object.assign(objectById(world, 'garden-wall'), change), BUNDLED_WORLD);
}

async function read(server: Server, page: Page): Promise<Reading> {
  const { status, frame } = await reportOf(page);
  if (status?.phase !== 'playing' || !frame) throw new Error(`the browser is out of the room: ${status?.reason}`);
  const { geometries, textures, buffers, shaders } = frame.resources;
  return {
    "The server's memory, MiB": server.process.residentMib(),
    'Its open files': server.process.openFiles(),
    'Wasm heap in use, MiB': status.heapBytes / 2 ** 20,
    'Wasm memory at its peak, MiB': status.memoryBytes / 2 ** 20,
    'GPU geometries, textures, buffers and shaders': geometries + textures + buffers + shaders,
  };
}

function median(readings: Reading[], name: string): number {
  const values = readings.map((reading) => reading[name] ?? Number.NaN).sort((a, b) => a - b);
  return values[values.length >> 1] ?? Number.NaN;
}

export const soak: Part = {
  summary: `${MINUTES} minutes of 100 bots coming and going, a browser, and an apply every ${APPLY_SECONDS} s`,
  needs: ['product'],
  async run({ players = 100 }) {
    using scratch = scratchFolder();
    await using server = await Server.start(BUNDLED_WORLD, 'any', ['--start-development']);
    await using browser = await openBrowser(join(scratch.path, 'profile'));
    const page = await enter(browser, `${server.url}/?development=1&quality=low&fps=1`);
    const partySize = Math.ceil(players / PARTIES);
    const arrive = () => server.admit(partySize, ['--development']);
    const parties = [];
    while (parties.length < PARTIES) parties.push(await arrive());

    const readings: Reading[] = [];
    let troubled = 0;
    for (let count = 1; count <= APPLIES; count++) {
      const pause = waitSeconds(APPLY_SECONDS);
      await server.apply(writeEdit(scratch.path, count), ['--stragglers', 'catch-up', '--overlap', 'move-aside']);
      const staying = (await server.travelers()) - partySize;
      const report = await parties.shift()?.finish<BotsReport>();
      troubled += report ? report.dropped + report.reconnections : 0;
      await until('a party has left', async () => (await server.travelers()) <= staying);
      parties.push(await arrive());
      await pause;
      readings.push(await read(server, page));
    }

    // The first quarter is for caches to fill.
    const [early, late] = [readings.slice(APPLIES / 4, APPLIES / 2), readings.slice(-APPLIES / 4)];
    return [
      ...Object.keys(readings[0] ?? {}).map((name) => ({
        measure: `${name}, in the last quarter`,
        value: median(late, name),
        beside: { name: 'In the second', value: median(early, name) },
        target: atMost(MAX_GROWTH),
      })),
      { measure: 'Bots dropped or reconnected', value: troubled, target: exactly(0) },
    ];
  },
};
