// Script time, from Chromium's own trace. It is CPU time, so a software GPU that crowds the cores is not in it.

import type { Page } from '@playwright/test';
import { reportOf } from './browser.ts';
import { waitSeconds } from './window.ts';

/** The ways into script. They nest. */
const SCRIPT_EVENTS = ['FunctionCall', 'RunMicrotasks'];

interface TraceEvent {
  name: string;
  tid: number;
  /** Its start and length on its thread's CPU clock, in microseconds. */
  tts?: number;
  tdur?: number;
  args?: { data?: { message?: string } };
}

/** The page, and its workers by their names. */
export type Thread = 'page' | 'engine' | 'renderer';

function scriptMsOn(thread: Thread, events: TraceEvent[]): number {
  const stamp = events.find(({ name, args }) => name === 'TimeStamp' && args?.data?.message === thread);
  const spans = events
    .filter(({ name, tid }) => tid === stamp?.tid && SCRIPT_EVENTS.includes(name))
    .map(({ tts = 0, tdur = 0 }) => ({ start: tts, end: tts + tdur }))
    .sort((a, b) => a.start - b.start);
  let microseconds = 0;
  let counted = 0;
  for (const { start, end } of spans) {
    microseconds += Math.max(end - Math.max(start, counted), 0);
    counted = Math.max(counted, end);
  }
  if (microseconds === 0) throw new Error(`the trace has no script time of the ${thread}`);
  return microseconds / 1000;
}

/** All the script of a window, whether or not a frame asked for it, over the frames drawn in that window. */
export async function scriptMsPerFrame(
  page: Page,
  seconds: number,
): Promise<{ ms: Record<Thread, number>; frames: number }> {
  const browser = page.context().browser();
  if (!browser) throw new Error('the page has no browser');
  const framesDrawn = async (): Promise<number> => (await reportOf(page)).frame?.frames ?? Number.NaN;

  await browser.startTracing(page, { categories: ['devtools.timeline', 'v8.execute'] });
  const before = await framesDrawn();
  await page.evaluate(() => console.timeStamp('page'));
  await Promise.all(page.workers().map((worker) => worker.evaluate(() => console.timeStamp(self.name))));
  await waitSeconds(seconds);
  const frames = (await framesDrawn()) - before;
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const each = (thread: Thread): number => scriptMsOn(thread, traceEvents) / frames;
  return { ms: { page: each('page'), engine: each('engine'), renderer: each('renderer') }, frames };
}
