import { CROWD_WORLD } from '../crowd/world.ts';
import { bareLoopCpu } from '../harness/bare-loop.ts';
import { Child } from '../harness/child.ts';
import { BUSY_CROWD, runCrowd, Server, type Words } from '../harness/darkwind.ts';
import { type Part, paceFigures, playFigures } from '../harness/part.ts';
import { inRepository } from '../harness/paths.ts';
import { atMost, type Figure } from '../harness/table.ts';
import { SPREADING_SECONDS, waitSeconds } from '../harness/window.ts';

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
      ...playFigures(quiet, 'Quiet bots'),
      { measure: 'Busy: server CPU', ...besideQuiet('cpu'), target: atMost(1.5) },
      ...paceFigures(busy, ', busy'),
      { measure: 'Busy: down to each client', value: busy.kbPerClient, unit: 'kB/s', target: atMost(24) },
      { measure: 'Busy: peak resident memory', value: busy.peakMib, unit: 'MiB', target: atMost(100) },
      { measure: "Busy: the bots' CPU outside the kernel", ...besideQuiet('botsEngineCpu'), target: atMost(2) },
      { measure: "Busy: all of the bots' CPU", value: busy.botsCpu, unit: 'ms/s' },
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
    // Arriving any faster fills the bots' own core, and a bot that stalls is corrected.
    const ours = await runCrowd(players, seconds, { flags: ['--arrivals', 100] });
    return [
      { measure: `Server CPU, ${players} players`, value: ours.cpu, unit: 'ms/s' },
      ...paceFigures(ours),
      { measure: 'Down to each client', value: ours.kbPerClient, unit: 'kB/s' },
      { measure: 'Peak resident memory', value: ours.peakMib, unit: 'MiB' },
      { measure: "The bots' own CPU", value: ours.botsCpu, unit: 'ms/s' },
      { measure: 'Their longest lag', value: ours.longestLagMs, unit: 'ms' },
      ...playFigures(ours, 'Bots', atMost(0)),
    ];
  },
};
