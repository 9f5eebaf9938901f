// Something befalls a room in which a crowd is already playing.

import { BUSY_WORLD } from '../crowd/busy.ts';
import { Child } from '../harness/child.ts';
import { type BotsReport, Server } from '../harness/darkwind.ts';
import { type Part, paceFigures, playFigures } from '../harness/part.ts';
import { atLeast, atMost, exactly, type Figure } from '../harness/table.ts';
import { settle, waitSeconds } from '../harness/window.ts';

const RESIDENTS = 200;
const BURST = 500;
const STALLED = 10;
/** The bots' 20 s, and time to come back. */
const STALL_WINDOW_SECONDS = 30;

/** `upset` gives the bots that it brought. */
async function withstand(
  residents: number,
  upset: (server: Server) => Promise<Child>,
): Promise<{ figures: Figure[]; newcomers: BotsReport }> {
  await using server = await Server.start();
  const bots = await server.admit(residents);
  await settle();
  const calmMib = server.process.peakMib();
  const endWindow = await server.beginWindow(bots);
  const newcomers = await upset(server);
  const load = await endWindow();
  const others = await bots.finish<BotsReport>();
  return {
    figures: [
      { measure: `Peak memory before, with ${residents} players`, value: calmMib, unit: 'MiB' },
      { measure: 'Peak memory after', value: load.peakMib, unit: 'MiB', target: atMost(150) },
      ...paceFigures(load, ' meanwhile'),
      ...playFigures(others, 'Others'),
    ],
    newcomers: await newcomers.finish(),
  };
}

export const burst: Part = {
  summary: '500 players join at once',
  needs: ['darkwind'],
  async run({ players, seconds }) {
    const count = players ?? BURST;
    let joinedMs = 0;
    const { figures, newcomers } = await withstand(players ?? RESIDENTS, async (server) => {
      const began = performance.now();
      const bots = await server.admit(count, ['--arrivals', 100_000]);
      joinedMs = performance.now() - began;
      await waitSeconds(seconds);
      return bots;
    });
    return [
      { measure: `Until all ${count} are in`, value: joinedMs / 1000, unit: 's' },
      ...figures,
      { measure: 'Newcomers not playing at the end', value: newcomers.dropped, target: exactly(0) },
    ];
  },
};

export const stall: Part = {
  summary: 'Ten clients stop reading for 20 s',
  needs: ['darkwind'],
  async run({ players = RESIDENTS }) {
    const { figures, newcomers } = await withstand(players, async (server) => {
      const bots = await server.admit(STALLED, ['--stall', STALLED]);
      await waitSeconds(STALL_WINDOW_SECONDS);
      return bots;
    });
    return [
      ...figures,
      { measure: 'Stalled clients not playing at the end', value: newcomers.dropped, target: exactly(0) },
      { measure: 'Their reconnections', value: newcomers.reconnections },
    ];
  },
};

export const overload: Part = {
  summary: 'Players keep coming to the busy world, while other work takes half of its core',
  needs: ['darkwind'],
  async run({ players = 2000, seconds }) {
    const arrivals = 50;
    await using server = await Server.start(BUSY_WORLD);
    await using _rival = Child.rival('server');
    const bots = server.startBots(players, ['--busy', '--arrivals', arrivals]);
    await waitSeconds(players / arrivals);
    const endWindow = await server.beginWindow(bots);
    await waitSeconds(seconds);
    const load = await endWindow();
    const metrics = await server.metrics();
    const { joined, dropped, reconnections } = await bots.finish<BotsReport>();
    return [
      { measure: `Let in, of ${players}`, value: joined },
      { measure: 'Hellos refused', value: metrics.total('refused_total'), target: atLeast(1) },
      { measure: 'Ticks a second', value: load.ticksPerSecond },
      { measure: 'Down to each client', value: load.kbPerClient, unit: 'kB/s' },
      { measure: 'Dropped once they were in', value: dropped - (players - joined) + reconnections, target: exactly(0) },
    ];
  },
};
