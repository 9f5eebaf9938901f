import { runNative } from '../harness/google-benchmark.ts';
import type { Part } from '../harness/part.ts';
import { atLeast, under } from '../harness/table.ts';

export const accuracy: Part = {
  summary: "What 200 players are told of each other, against the room's own state",
  needs: ['darkwind_bench'],
  async run() {
    const native = await runNative('replication');
    const counter = (key: string): number => native('replication', key);
    return [
      { measure: 'Worst error of position', value: counter('error_mm'), unit: 'mm', target: under(10) },
      { measure: 'Worst error of yaw', value: counter('error_degrees'), unit: 'degrees', target: under(1) },
      // The window's ends cost each stream a sample or two.
      { measure: 'Samples of each other player', value: counter('samples_hz'), unit: 'Hz', target: atLeast(19.5) },
    ];
  },
};
