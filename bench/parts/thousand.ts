import { bareLoopCpu } from '../harness/bare-loop.ts';
import { BUSY_CROWD, runCrowd } from '../harness/darkwind.ts';
import { type Part, paceFigures, playFigures } from '../harness/part.ts';
import { atMost, type Figure } from '../harness/table.ts';
import { SPREADING_SECONDS } from '../harness/window.ts';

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
      ...playFigures(ours, 'Bots', atMost(0)),
    ];
  },
};
