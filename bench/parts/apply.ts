import { runNative } from '../harness/google-benchmark.ts';
import type { Part } from '../harness/part.ts';
import { atMost, type Figure, under } from '../harness/table.ts';

const TICK_MS = 1000 / 60;
const WORLDS = [
  { objects: 1000, liveWithinMs: 250 },
  { objects: 10_000, liveWithinMs: 1000 },
];

export const apply: Part = {
  summary: 'Moving one solid object under 200 bots, in worlds of 1,000 and 10,000 objects',
  needs: ['darkwind_bench'],
  async run() {
    // The benchmark starts the server itself, so the two share every core.
    const read = await runNative('apply_under_200_bots', 'any');
    return WORLDS.flatMap(({ objects, liveWithinMs }) => {
      const figure = (measure: string, counter: string, rest: Partial<Figure> = {}): Figure => ({
        measure: `${objects.toLocaleString('en')} objects: ${measure}`,
        value: read(`apply_under_200_bots/${objects}/`, counter),
        ...rest,
      });
      const tick = { ...under(TICK_MS), text: '< 16.7' };
      return [
        figure('request to live, p95', 'apply_p95_ms', { unit: 'ms', target: atMost(liveWithinMs) }),
        figure('the same with the save, p95', 'save_and_apply_p95_ms', { unit: 'ms' }),
        figure("room's thread held, at most", 'thread_hold_max_ms', { unit: 'ms', target: tick }),
        figure('input held, at most', 'input_hold_max_ms', { unit: 'ms', target: under(100) }),
        // The cell that it leaves, and the one that it enters.
        figure('parts compiled for each apply', 'compiled_per_apply', { target: atMost(2) }),
        figure('parts downloaded for each, with cells that bots walk up to', 'downloaded_per_apply'),
        figure('bots corrected or reconnected', 'corrected_or_reconnected'),
      ];
    });
  },
};
