// Slows a browser's pages with all of their workers, which DevTools' own throttling leaves out. It stops their
// processes for most of every two milliseconds, as that does their threads.

import { isMainThread, Worker, workerData } from 'node:worker_threads';
import type { Browser, Page } from '@playwright/test';

const RUN_MS = 0.5;
/** It ends by itself, whatever becomes of the benchmark. */
const MAX_SECONDS = 300;

interface Order {
  processes: number[];
  factor: number;
  /** Set to end it. */
  flag: Int32Array;
}

function slow({ processes, factor, flag }: Order): void {
  const spin = (ms: number): void => {
    for (const end = performance.now() + ms; performance.now() < end; );
  };
  const signal = (name: NodeJS.Signals): void => {
    for (const id of processes) process.kill(id, name);
  };
  for (const end = performance.now() + 1000 * MAX_SECONDS; Atomics.load(flag, 0) === 0 && performance.now() < end; ) {
    signal('SIGSTOP');
    spin((factor - 1) * RUN_MS);
    signal('SIGCONT');
    spin(RUN_MS);
  }
}

if (!isMainThread) slow(workerData);

export async function slowDown(browser: Browser, factor: number): Promise<AsyncDisposable> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const processes = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const order: Order = { processes, factor, flag: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = new Worker(import.meta.filename, { workerData: order });
  const ended = new Promise((resolve, reject) => worker.on('exit', resolve).on('error', reject));
  return {
    async [Symbol.asyncDispose]() {
      Atomics.store(order.flag, 0, 1);
      await ended;
    },
  };
}

/** Milliseconds that the page takes over a fixed sum. */
export function timeOfFixedWork(page: Page): Promise<number> {
  return page.evaluate(() => {
    const start = performance.now();
    let sum = 0;
    for (let term = 1; term < 3e7; term++) sum += Math.sqrt(term);
    return sum > 0 ? performance.now() - start : 0;
  });
}
