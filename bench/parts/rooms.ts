import { until } from '../harness/child.ts';
import { type BotsReport, Server } from '../harness/darkwind.ts';
import { type Part, paceFigures, playFigures } from '../harness/part.ts';
import { exactly, under } from '../harness/table.ts';
import { cpuOver, settle, waitSeconds } from '../harness/window.ts';

const PLAYERS_PER_ROOM = 8;
/** Longer than an empty room is kept. */
const EMPTY_SECONDS = 12;

export const rooms: Part = {
  summary: '200 rooms of 8 players, and then of none',
  needs: ['darkwind'],
  async run({ players = 1600, seconds }) {
    await using server = await Server.start(undefined, 'any');
    const ids = await server.makeRooms(Math.ceil(players / PLAYERS_PER_ROOM));
    const bots = await server.admit(
      players,
      ids.flatMap((id) => ['--room', id]),
    );
    await settle();
    const endWindow = await server.beginWindow(bots, ids);
    await waitSeconds(seconds);
    const load = await endWindow();
    const threads = server.process.threads();
    const report = await bots.finish<BotsReport>();

    await until('everyone has left', async () => (await server.metrics()).total('travelers') === 0);
    await waitSeconds(EMPTY_SECONDS);
    const loaded = (await server.metrics()).each('travelers', '"room-').length;
    return [
      { measure: `Server CPU, ${ids.length} rooms`, value: load.cpu, unit: 'ms/s' },
      { measure: 'Threads', value: threads },
      { measure: 'Peak resident memory', value: load.peakMib, unit: 'MiB' },
      ...paceFigures(load),
      ...playFigures(report),
      {
        measure: 'Server CPU, once all have left',
        value: await cpuOver(seconds / 2, server.process),
        unit: 'ms/s',
        target: under(5),
      },
      { measure: `Rooms still loaded ${EMPTY_SECONDS} s after`, value: loaded, target: exactly(0) },
    ];
  },
};
