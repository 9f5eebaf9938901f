import { CROWD_WORLD } from '../crowd/world.ts';
import { bareLoopCpu } from '../harness/bare-loop.ts';
import { Child } from '../harness/child.ts';
import { type BotsReport, BUSY_CROWD, type Load, runCrowd, Server, type Words } from '../harness/darkwind.ts';
import { type Part, paceFigures, playFigures } from '../harness/part.ts';
import { inRepository } from '../harness/paths.ts';
import { atMost, type Figure, under } from '../harness/table.ts';
import { SPREADING_SECONDS, waitSeconds } from '../harness/window.ts';

/** With the 50 ms between a bot's packets, this is as long as a room waits for one. */
const MAX_LAG_MS = 200;

/** Whether the bots kept up: they send late if they lag, and read late if their round trip is long. */
function upkeepFigures({ botsCpu, longestLagMs, roundTripMs }: Load & BotsReport, who: string): Figure[] {
  return [
    { measure: `${who}: CPU`, value: botsCpu, unit: 'ms/s' },
    { measure: `${who}: longest lag`, value: longestLagMs, unit: 'ms', target: under(MAX_LAG_MS) },
    { measure: `${who}: round trip`, value: roundTripMs, unit: 'ms' },
  ];
}

export const thousand: Part = {
  summary: '1,000 players on one core, in the busy world and the quiet one, beside a bare epoll loop',
  needs: ['darkwind', 'bare_loop'],
  async run({ players = 1000, seconds, alone }) {
    const quiet = await runCrowd(players, seconds, { settling: SPREADING_SECONDS });
    const bare = !alone && {
      beside: { name: 'Bare epoll loop', value: await bareLoopCpu(players, seconds) },
      target: atMost(1.5),
    };
    const busy = await runCrowd(players, seconds, BUSY_CROWD);
    const besideQuiet = (key: 'cpu' | 'botsEngineCpu'): Pick<Figure, 'value' | 'unit' | 'beside'> => ({
      value: busy[key],
      unit: 'ms/s',
      beside: { name: 'Quiet', value: quiet[key] },
    });
    return [
      { measure: `Quiet: server CPU, ${players} players`, value: quiet.cpu, unit: 'ms/s', ...bare },
      ...paceFigures(quiet, ', quiet'),
      { measure: 'Quiet: down to each client', value: quiet.kbPerClient, unit: 'kB/s', target: atMost(24) },
      { measure: 'Quiet: peak resident memory', value: quiet.peakMib, unit: 'MiB', target: atMost(100) },
      ...upkeepFigures(quiet, 'Quiet bots'),
      ...playFigures(quiet, 'Quiet bots'),
      { measure: 'Busy: server CPU', ...besideQuiet('cpu'), target: atMost(1.5) },
      ...paceFigures(busy, ', busy'),
      { measure: 'Busy: down to each client', value: busy.kbPerClient, unit: 'kB/s', target: atMost(24) },
      { measure: 'Busy: peak resident memory', value: busy.peakMib, unit: 'MiB', target: atMost(100) },
      { measure: "Busy: the bots' CPU outside the kernel", ...besideQuiet('botsEngineCpu'), target: atMost(2) },
      ...upkeepFigures(busy, 'Busy bots'),
      ...playFigures(busy, 'Busy bots'),
    ];
  },
};

/** Long enough for one walker to see much of the square. */
const RECORDED_SECONDS = 30;

async function replayedCpu(players: number, world: string, flags: Words): Promise<number> {
  await using server = await Server.start(world);
  await server.admit(players - 1, flags);
  await waitSeconds(SPREADING_SECONDS);
  const play = [server.url, RECORDED_SECONDS, flags.includes('--busy') ? 'busy' : 'quiet'];
  return await Child.json<number>(inRepository('build/bin/replay_client'), play, 'server');
}

export const client: Part = {
  summary: "One client's engine among 1,000 players, in the busy world and the quiet one, replayed by itself",
  needs: ['darkwind', 'replay_client'],
  async run({ players = 1000 }) {
    const beside = { name: 'Quiet', value: await replayedCpu(players, CROWD_WORLD, []) };
    const value = await replayedCpu(players, BUSY_CROWD.world, BUSY_CROWD.flags);
    return [{ measure: 'Busy: its CPU', value, unit: 'ms/s', beside, target: atMost(2) }];
  },
};

export const full: Part = {
  summary: '2,000 players in one quiet room on one core',
  needs: ['darkwind'],
  async run({ players = 2000, seconds }) {
    const ours = await runCrowd(players, seconds);
    return [
      { measure: `Server CPU, ${players} players`, value: ours.cpu, unit: 'ms/s' },
      ...paceFigures(ours),
      { measure: 'Down to each client', value: ours.kbPerClient, unit: 'kB/s' },
      { measure: 'Peak resident memory', value: ours.peakMib, unit: 'MiB' },
      ...upkeepFigures(ours, 'Bots'),
      ...playFigures(ours, 'Bots', atMost(0)),
    ];
  },
};

export const starved: Part = {
  summary: "The crowds of `full` and `thousand`, while other work takes half of the bots' core",
  needs: ['darkwind'],
  async run({ players, seconds }) {
    await using _rival = Child.rival('load');
    const quiet = await runCrowd(players ?? 2000, seconds);
    const busy = await runCrowd(players ?? 1000, seconds, BUSY_CROWD);
    return [
      ...paceFigures(quiet, ', quiet'),
      ...upkeepFigures(quiet, 'Quiet bots'),
      ...playFigures(quiet, 'Quiet bots', atMost(0)),
      ...paceFigures(busy, ', busy'),
      ...upkeepFigures(busy, 'Busy bots'),
      ...playFigures(busy, 'Busy bots'),
    ];
  },
};
