import { sleep } from '../common/sleep.ts';

function shown(): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

/**
 * Runs `round` for as long as the page lives, and waits the milliseconds that it gives between rounds. A hidden tab
 * rests: a browser has only six connections to a server for all of its tabs.
 */
export async function repeat(round: () => Promise<number>): Promise<never> {
  for (;;) {
    await sleep(await round());
    if (document.hidden) await shown();
  }
}
