import { runNative } from '../harness/google-benchmark.ts';
import type { Part } from '../harness/part.ts';
import { atMost, type Figure, under } from '../harness/table.ts';

export const scripts: Part = {
  summary: "A handler, a runaway, a room's sandbox, and a saved script going live under 200 bots",
  needs: ['darkwind_bench'],
  async run() {
    const read = await runNative('^script_');
    const live = await runNative('save_script_under_200_bots', 'any');
    const handlerUs = (objects: number): number => read(`script_handler/${objects}`, 'cpu_time') / 1000;
    const roomKib = (scripted: number): number => read(`script_memory/${scripted}/`, 'room_kib');
    const saving = (lines: number): Figure => ({
      measure: `A saved script of ${lines} lines is live under 200 bots, p95`,
      value: live(`save_script_under_200_bots/${lines}/`, 'live_p95_ms'),
      unit: 'ms',
      target: atMost(250),
    });
    return [
      { measure: 'A small handler, among 10 scripted objects', value: handlerUs(10), unit: 'µs' },
      { measure: 'The same among 10,000', value: handlerUs(10_000), unit: 'µs', target: atMost(50) },
      { measure: 'The slowest runaway', value: read('script_runaway', 'slowest_ms'), unit: 'ms', target: under(10) },
      { measure: 'A room without scripts', value: roomKib(0), unit: 'KiB' },
      { measure: 'What a sandbox adds to it', value: roomKib(1) - roomKib(0), unit: 'KiB', target: atMost(2048) },
      saving(100),
      saving(500),
    ];
  },
};
