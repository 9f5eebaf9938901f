import { setTimeout as sleep } from 'node:timers/promises';

/** After the last arrival: for a crowd to leave the spawn, and for Node to compile its hot code. */
const SETTLING_MS = 4000;

export const settle = (): Promise<void> => sleep(SETTLING_MS);

/** How fast each of some running totals rises, a second, while `during` runs. */
export async function ratesOf<Name extends string>(
  read: () => Record<Name, number> | Promise<Record<Name, number>>,
  during: () => Promise<unknown>,
): Promise<Record<Name, number>> {
  const before = await read();
  const began = performance.now();
  await during();
  const rates = { ...(await read()) };
  const seconds = (performance.now() - began) / 1000;
  for (const name in rates) rates[name] = (rates[name] - before[name]) / seconds;
  return rates;
}

export function lasting(seconds: number): () => Promise<void> {
  return () => sleep(seconds * 1000);
}
