import { Child, type Core } from './child.ts';
import { inRepository } from './paths.ts';

export const GOOGLE_BENCHMARK = inRepository('build/bin/darkwind_bench');

/** `cpu_time` is in nanoseconds an iteration. The other numbers are the benchmark's counters. */
type Run = Record<string, number> & { name: string; error_message?: string };

/** Runs the native benchmarks that match, and gives a way to read a number of the one whose name starts so. */
export async function runNative(filter: string, core?: Core): Promise<(name: string, key: string) => number> {
  const flags = [`--benchmark_filter=${filter}`, '--benchmark_format=json'];
  const { benchmarks } = await Child.json<{ benchmarks: Run[] }>(GOOGLE_BENCHMARK, flags, core);
  return (name, key) => {
    const run = benchmarks.find((one) => one.name.startsWith(name));
    const value = run?.[key];
    if (run?.error_message || value === undefined) throw new Error(`${name}: ${run?.error_message ?? `no ${key}`}`);
    return value;
  };
}
