import { CROWD_WORLD } from '../crowd/world.ts';
import { type BotsReport, Server } from '../harness/darkwind.ts';
import { type Part, playFigures } from '../harness/part.ts';
import { Postgres } from '../harness/postgres.ts';
import { atMost, exactly, type Figure } from '../harness/table.ts';
import { settle } from '../harness/window.ts';

const PLAYERS_PER_ROOM = 20;
const RELEASES = 5;

/** Saves the draft with its last object a little higher. */
async function edit(server: Server): Promise<void> {
  const { revision, document } = await (await server.request('/api/authoring/draft')).json();
  document.places[0].objects.at(-1).position[1] += 0.01;
  await server.request('/api/authoring/draft', 'PUT', { baseRevision: revision, document });
}

async function measure(storage: string, flags: string[], players: number): Promise<Figure[]> {
  await using server = await Server.start(CROWD_WORLD, 'any', flags);
  const rooms = await server.makeRooms(Math.ceil(players / PLAYERS_PER_ROOM));
  const bots = await server.admit(
    players,
    rooms.flatMap((id) => ['--room', id]),
  );
  const times: number[] = [];
  while (times.length < RELEASES) {
    await edit(server);
    await settle();
    const began = performance.now();
    await server.release();
    times.push(performance.now() - began);
  }
  await settle();
  const report = await bots.finish<BotsReport>();
  times.sort((one, other) => one - other);
  const what = `A release is live in ${rooms.length} rooms, on ${storage}`;
  return [
    { measure: `${what}: median of ${RELEASES}`, value: times[RELEASES >> 1] ?? 0, unit: 'ms' },
    { measure: 'The slowest', value: Math.max(...times), unit: 'ms', target: atMost(2000) },
    { measure: 'Releases that every bot took', value: report.revisionsApplied, target: exactly(RELEASES) },
    ...playFigures(report),
  ];
}

export const release: Part = {
  summary: '`darkwind release` into 100 rooms of 20 walking players',
  needs: ['darkwind'],
  async run({ players = 2000 }) {
    const figures = await measure('a data folder', [], players);
    await using postgres = await Postgres.start();
    return [...figures, ...(await measure('PostgreSQL', ['--database', postgres.url], players))];
  },
};
