// What a large world and a long history cost those who make it.

import { join } from 'node:path';
import { Child } from '../harness/child.ts';
import { EDITOR_KEY, Server } from '../harness/darkwind.ts';
import type { Part } from '../harness/part.ts';
import { BUNDLED_WORLD, PROGRAM, scratchFolder } from '../harness/paths.ts';
import { atMost } from '../harness/table.ts';
import { median, msOf } from '../harness/window.ts';
import { makeKit } from '../town/kit.ts';
import { type Town, townOf, writeTown } from '../town/world.ts';

const OBJECTS = 50_000;
const TRIES = 7;
const FEW_REVISIONS = 10;
const MANY_REVISIONS = 1000;

interface Saved {
  revision: number;
  document: Town;
}

async function readDraft(server: Server): Promise<Saved> {
  return (await server.request('/api/authoring/draft')).json();
}

/** The same world, with one of its first place's objects a little higher. */
function raised(world: Town, index: number, centimetres: number): Town {
  const [place, ...others] = world.places;
  const objects = place.objects.map((object, at): Town['places'][0]['objects'][number] => {
    if (at !== index) return object;
    const [x, y, z] = object.position ?? [0, 0, 0];
    return { ...object, position: [x, y + centimetres / 100, z] };
  });
  return { ...world, places: [{ ...place, objects }, ...others] };
}

/** Until all of the answer has come. */
function timeRequest(server: Server, method: string, path: string, body: unknown): Promise<number> {
  const bytes = Buffer.from(JSON.stringify(body));
  return msOf(async () => (await server.request(`/api/authoring/${path}`, method, bytes)).arrayBuffer());
}

export const large: Part = {
  summary: 'Saving and merging a town of 50,000 objects',
  needs: ['darkwind'],
  async run() {
    using folder = scratchFolder();
    const kit = await makeKit();
    await using server = await Server.start(writeTown(folder.path, townOf(kit, OBJECTS), kit), 'any');
    let { revision, document } = await readDraft(server);
    const saves: number[] = [];
    const merges: number[] = [];
    for (let edit = 1; edit <= TRIES; edit++, revision++) {
      const mine = raised(document, 1000 * edit + 500, 10);
      document = raised(document, 1000 * edit, 10);
      saves.push(await timeRequest(server, 'PUT', 'draft', { baseRevision: revision, document }));
      merges.push(await timeRequest(server, 'POST', 'merge', { base: revision, mine }));
    }
    return [
      { measure: 'A save that moves one object', value: median(saves), unit: 'ms', target: atMost(200) },
      { measure: "Merging another's move with it", value: median(merges), unit: 'ms', target: atMost(500) },
      {
        measure: "The server's peak memory",
        value: server.process.peakMib() * 1.048576,
        unit: 'MB',
        target: atMost(250),
      },
    ];
  },
};

/** Until it says where to play, and its room answers. */
async function timeStartUp(folder: string): Promise<number> {
  const began = performance.now();
  const flags = ['--port', 0, '--editor', '--editor-key', EDITOR_KEY, '--data-dir', folder];
  await using server = new Child('any', PROGRAM, ['serve', ...flags]);
  const health = new URL('/api/rooms/default/health', await server.printed(/^\s*Play:\s+(\S+)\s/m));
  if (!(await fetch(health)).ok) throw new Error(`its room did not open: ${server.complaints()}`);
  return performance.now() - began;
}

async function measureHistory(revisions: number): Promise<{ startUp: number; backup: number }> {
  using scratch = scratchFolder();
  await using server = await Server.start(BUNDLED_WORLD, 'any', ['--start-development']);
  const { document } = await readDraft(server);
  for (let revision = 1; revision < revisions; revision++) {
    const draft = { baseRevision: revision, document: raised(document, 0, -revision / 1000) };
    const { hash } = await (await server.request('/api/authoring/draft', 'PUT', draft)).json();
    await server.applySaved(revision + 1, hash);
  }
  const copy = join(scratch.path, 'backup');
  const backup = await msOf(() =>
    Child.json(PROGRAM, ['backup', copy, '--data-dir', server.dataFolder, '--json'], 'any'),
  );
  await server.process.end('SIGTERM');
  const startUps: number[] = [];
  while (startUps.length < TRIES) startUps.push(await timeStartUp(server.dataFolder));
  return { startUp: median(startUps), backup };
}

export const history: Part = {
  summary: 'Starting and backing up a site whose game has been saved and applied 1,000 times',
  needs: ['darkwind'],
  async run() {
    const [few, many] = [await measureHistory(FEW_REVISIONS), await measureHistory(MANY_REVISIONS)];
    const beside = { name: `With ${FEW_REVISIONS}`, value: few.startUp };
    return [
      // Two medians of the same thing differ by about as much.
      { measure: 'Start-up', value: many.startUp, unit: 'ms', beside, target: atMost(1.1) },
      { measure: 'A backup, with its check', value: many.backup, unit: 'ms', target: atMost(3000) },
    ];
  },
};
