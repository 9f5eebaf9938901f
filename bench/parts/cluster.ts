import { CROWD_WORLD } from '../crowd/world.ts';
import { type BotsReport, Server } from '../harness/darkwind.ts';
import { type Part, playFigures } from '../harness/part.ts';
import { Postgres } from '../harness/postgres.ts';
import { settle, waitSeconds, watchRates } from '../harness/window.ts';

const PLAYERS_PER_ROOM = 8;

export const cluster: Part = {
  summary: 'The cost of a player and of a commit on PostgreSQL, in rooms of 8 that are reached through another server',
  needs: ['darkwind'],
  async run({ players = 800, seconds }) {
    await using postgres = await Postgres.start();
    const flags = ['--database', postgres.url, '--unload-seconds', 600];
    await using owner = await Server.start(CROWD_WORLD, 'any', flags);
    const rooms = await owner.makeRooms(Math.ceil(players / PLAYERS_PER_ROOM));
    // Each goes to the only server that there is so far.
    for (const room of rooms) await owner.request(`/api/rooms/${room}/health`);
    await using relay = await Server.start(CROWD_WORLD, 'any', flags);
    const bots = await owner.admit(
      players,
      rooms.flatMap((id) => ['--room', id]),
      relay.url,
    );
    await settle();

    const endWindow = await watchRates(async () => {
      const metrics = await owner.metrics();
      return {
        owner: owner.process.cpuMs(),
        relay: relay.process.cpuMs(),
        database: postgres.process.cpuMsWithChildren(),
        wal: postgres.walBytes(),
        commits: metrics.total('commit_seconds_count'),
        waited: metrics.total('commit_seconds_sum'),
        sent: metrics.total('sent_bytes_total'),
      };
    });
    await waitSeconds(seconds);
    const rates = await endWindow();
    return [
      { measure: "The owner's CPU for a player", value: rates.owner / players, unit: 'ms/s' },
      { measure: "The relay's CPU for a player", value: rates.relay / players, unit: 'ms/s' },
      { measure: 'Down to each client', value: rates.sent / players / 1000, unit: 'kB/s' },
      { measure: "The owner's peak memory", value: owner.process.peakMib(), unit: 'MiB' },
      { measure: `Commits of ${rooms.length} rooms`, value: rates.commits, unit: '/s' },
      { measure: "The database's CPU for a commit", value: rates.database / rates.commits, unit: 'ms' },
      { measure: 'Its log for a commit', value: rates.wal / rates.commits / 1000, unit: 'kB' },
      { measure: 'Mean wait for a commit', value: (1000 * rates.waited) / rates.commits, unit: 'ms' },
      ...playFigures(await bots.finish<BotsReport>()),
    ];
  },
};
