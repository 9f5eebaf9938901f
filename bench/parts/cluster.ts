import { CROWD_WORLD } from '../crowd/world.ts';
import { bareLoopCpu } from '../harness/bare-loop.ts';
import { type BotsReport, Server } from '../harness/darkwind.ts';
import { type Part, playFigures } from '../harness/part.ts';
import { Postgres } from '../harness/postgres.ts';
import { atMost, type Figure } from '../harness/table.ts';
import { settle, waitSeconds, watchRates } from '../harness/window.ts';

const PLAYERS_PER_ROOM = 8;

type Rates = Record<'owner' | 'relay' | 'database' | 'wal' | 'commits' | 'waited' | 'sent' | 'peakMib', number>;

/** One server holds every room. The bots come straight to it, or all through a second. */
async function measure(players: number, seconds: number, way: 'direct' | 'relayed'): Promise<Rates & BotsReport> {
  await using postgres = await Postgres.start();
  const flags = ['--database', postgres.url, '--unload-seconds', 600];
  await using owner = await Server.start(CROWD_WORLD, 'any', flags);
  const rooms = await owner.makeRooms(Math.ceil(players / PLAYERS_PER_ROOM));
  // Each goes to the only server that there is so far.
  for (const room of rooms) await owner.request(`/api/rooms/${room}/health`);
  await using relay = await Server.start(CROWD_WORLD, 'any', flags);
  const roomFlags = rooms.flatMap((id) => ['--room', id]);
  const bots = await owner.admit(players, roomFlags, way === 'direct' ? owner.url : relay.url);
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
  return { ...(await endWindow()), peakMib: owner.process.peakMib(), ...(await bots.finish<BotsReport>()) };
}

export const cluster: Part = {
  summary: 'The cost of a player and of a commit on PostgreSQL, in rooms of 8, reached directly or through a relay',
  needs: ['darkwind', 'bare_loop'],
  async run({ players = 800, seconds }) {
    const direct = await measure(players, seconds, 'direct');
    const relayed = await measure(players, seconds, 'relayed');
    const bare = { name: 'Bare epoll loop', value: (await bareLoopCpu(players, seconds)) / players };
    const hosting = { name: 'A direct player', value: direct.owner / players };
    const each = (measure: string, cpu: number): Figure => ({ measure, value: cpu / players, unit: 'ms/s' });
    const added = relayed.owner + relayed.relay - direct.owner - direct.relay;
    return [
      { ...each("A relayed player: the owner's CPU", relayed.owner), beside: hosting },
      { ...each("The relay's", relayed.relay), beside: hosting },
      { ...each("The relay's", relayed.relay), beside: bare },
      { ...each('What relaying adds to the two together', added), beside: hosting, target: atMost(1 / 3, '1/3') },
      { measure: 'Down to each client', value: relayed.sent / players / 1000, unit: 'kB/s' },
      { measure: "The owner's peak memory", value: relayed.peakMib, unit: 'MiB' },
      { measure: 'Commits', value: relayed.commits, unit: '/s' },
      { measure: "The database's CPU for a commit", value: relayed.database / relayed.commits, unit: 'ms' },
      { measure: 'Its log for a commit', value: relayed.wal / relayed.commits / 1000, unit: 'kB' },
      { measure: 'Mean wait for a commit', value: (1000 * relayed.waited) / relayed.commits, unit: 'ms' },
      ...playFigures(relayed),
    ];
  },
};
