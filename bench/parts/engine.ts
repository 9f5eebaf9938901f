import { execFileSync } from 'node:child_process';
import { GOOGLE_BENCHMARK } from '../harness/google-benchmark.ts';
import type { Part } from '../harness/part.ts';

export const engine: Part = {
  summary: "Casts, content and props, in Google Benchmark's own table",
  needs: ['darkwind_bench'],
  async run() {
    const measuredByOtherParts = 'under_200_bots|^script_|motor_step|blend_to_palette|replication';
    execFileSync(GOOGLE_BENCHMARK, [`--benchmark_filter=-${measuredByOtherParts}`], { stdio: 'inherit' });
    return [];
  },
};
