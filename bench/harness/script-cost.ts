// Script time and garbage, from Chromium's own trace. The time is the CPU's, so a software GPU that crowds the cores is not in it.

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
  args?: { data?: { message?: string }; usedHeapSizeBefore?: number; usedHeapSizeAfter?: number };
}

/** The page, and its workers by their names. */
const THREADS = ['page', 'engine', 'renderer'] as const;
type Thread = (typeof THREADS)[number];

/** Runs on each. It needs Chromium's `--js-flags=--expose-gc`. */
function markThread(): void {
  console.timeStamp(self.name || 'page');
  (self as unknown as { gc(options: object): void }).gc({ type: 'minor' });
}

function eventsOn(thread: Thread, events: TraceEvent[]): TraceEvent[] {
  const stamp = events.find(({ name, args }) => name === 'TimeStamp' && args?.data?.message === thread);
  return events.filter(({ tid }) => tid === stamp?.tid);
}

/** What the heap grew by from each collection to the next. Buffers' contents are not on it. */
function garbageBytesOn(thread: Thread, events: TraceEvent[]): number {
  const heaps = eventsOn(thread, events).flatMap(({ name, args }) => (/^M(in|aj)orGC$/.test(name) && args) || []);
  if (heaps.length < 2) throw new Error(`the trace has no collections of the ${thread}`);
  return heaps
    .slice(1)
    .reduce((sum, { usedHeapSizeBefore = 0 }, at) => sum + usedHeapSizeBefore - (heaps[at]?.usedHeapSizeAfter ?? 0), 0);
}

function scriptMsOn(thread: Thread, events: TraceEvent[]): number {
  const spans = eventsOn(thread, events)
    .filter(({ name }) => SCRIPT_EVENTS.includes(name))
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

/** For each frame. */
export type ScriptCost = Record<Thread | 'all', number> & { garbageKb: number };

/** All the script of a window, whether or not a frame asked for it, over the frames drawn in that window. */
export async function scriptCost(page: Page, seconds: number): Promise<ScriptCost> {
  const browser = page.context().browser();
  if (!browser) throw new Error('the page has no browser');
  const framesDrawn = async (): Promise<number> => (await reportOf(page)).frame?.frames ?? Number.NaN;

  const mark = (): Promise<unknown> =>
    Promise.all([page.evaluate(markThread), ...page.workers().map((worker) => worker.evaluate(markThread))]);

  await browser.startTracing(page, { categories: ['devtools.timeline', 'v8.execute'] });
  const before = await framesDrawn();
  await mark();
  await waitSeconds(seconds);
  await mark();
  const frames = (await framesDrawn()) - before;
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const msOn = (thread: Thread): number => scriptMsOn(thread, traceEvents) / frames;
  const overAll = (each: (thread: Thread) => number): number => THREADS.reduce((sum, thread) => sum + each(thread), 0);
  return {
    page: msOn('page'),
    engine: msOn('engine'),
    renderer: msOn('renderer'),
    all: overAll(msOn),
    garbageKb: overAll((thread) => garbageBytesOn(thread, traceEvents)) / frames / 1000,
  };
}
