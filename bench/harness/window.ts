import { setTimeout as sleep } from 'node:timers/promises';

/** After the last arrival: for a crowd to leave the spawn, and for Node to compile its hot code. */
export const SETTLING_SECONDS = 4;
/** For it to spread over the whole world. Until then the busy one's props are only in use around the spawn. */
export const SPREADING_SECONDS = 25;

export const waitSeconds = (seconds: number): Promise<void> => sleep(seconds * 1000);
export const settle = (): Promise<void> => waitSeconds(SETTLING_SECONDS);

/** Begins a window. What it returns ends it, and gives how much each of these running totals rose in a second. */
export async function watchRates<Name extends string>(
  read: () => Record<Name, number> | Promise<Record<Name, number>>,
): Promise<() => Promise<Record<Name, number>>> {
  const before = { ...(await read()) };
  const began = performance.now();
  return async () => {
    const rates = { ...(await read()) };
    const seconds = (performance.now() - began) / 1000;
    for (const name in rates) rates[name] = (rates[name] - before[name]) / seconds;
    return rates;
  };
}

/** In milliseconds a second. */
export async function cpuOver(seconds: number, program: { cpuMs(): number }): Promise<number> {
  const rates = await watchRates(() => ({ cpu: program.cpuMs() }));
  await waitSeconds(seconds);
  return (await rates()).cpu;
}

export async function msOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;
}
