import { Child } from '../harness/child.ts';
import { runCrowd } from '../harness/darkwind.ts';
import { type Part, paceFigures, playFigures } from '../harness/part.ts';
import { inRepository } from '../harness/paths.ts';
import { atMost } from '../harness/table.ts';
import { cpuOver, settle } from '../harness/window.ts';

const BARE_LOOP = inRepository('build/bin/bare_loop');

/** What the sockets alone cost, in milliseconds a second. */
async function bareLoopCpu(clients: number, seconds: number): Promise<number> {
  await using server = new Child('server', BARE_LOOP, ['serve', clients]);
  await using _load = new Child('load', BARE_LOOP, ['connect', clients, await server.printed(/^port (\d+)\n/)]);
  await server.printed(/^(connected)$/m);
  await settle();
  return await cpuOver(seconds, server);
}

export const thousand: Part = {
  summary: '1,000 players in one room on one core, beside a bare epoll loop',
  needs: ['darkwind', 'bare_loop'],
  async run({ players = 1000, seconds, alone }) {
    const ours = await runCrowd(players, seconds);
    const comparison = !alone && {
      beside: { name: 'Bare epoll loop', value: await bareLoopCpu(players, seconds) },
      target: atMost(2.5),
    };
    return [
      { measure: `Server CPU, ${players} players`, value: ours.cpu, unit: 'ms/s', ...comparison },
      ...paceFigures(ours),
      { measure: 'Down to each client', value: ours.kbPerClient, unit: 'kB/s', target: atMost(24) },
      { measure: 'Peak resident memory', value: ours.peakMib, unit: 'MiB', target: atMost(150) },
      { measure: "The bots' own CPU", value: ours.botsCpu, unit: 'ms/s', target: atMost(1000) },
      ...playFigures(ours),
    ];
  },
};
