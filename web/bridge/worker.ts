// The engine's worker.

import loadPlay from 'play-wasm';
import loadSolo from 'solo-wasm';
import { messageOf } from '../common/api.ts';
import { Driver } from './driver.ts';
import type { EngineOptions, FromEngine, ToEngine } from './messages.ts';
import { offerSandbox } from './sandbox.ts';
import { SaveSlot } from './save-slot.ts';
import type { Launch } from './session.ts';

/** Half a tick. Frames advance the engine too, but a hidden tab has none. */
const ADVANCE_INTERVAL_MS = 8;

let driver: Driver | null = null;
/** The latest message of each type that came while the wasm was loading. */
const early = new Map<ToEngine['type'], ToEngine>();

function tellPage(message: FromEngine): void {
  self.postMessage(message);
}

/** The engine's state cannot be trusted after a fault, so the worker ends. */
function crash(cause: unknown): void {
  // Why the wasm did not load is on the console, in words that are not for players.
  tellPage({ type: 'crashed', reason: driver ? messageOf(cause) : 'The engine could not be downloaded or started.' });
  self.close();
}

async function loadEngine(options: EngineOptions): Promise<Launch> {
  return options.mode === 'solo' ? { ...options, engine: await loadSolo() } : { ...options, engine: await loadPlay() };
}

async function start({ options, renderer }: ToEngine & { type: 'start' }): Promise<void> {
  offerSandbox();
  const keeps = options.mode === 'solo' && !options.start;
  const [launch, slot] = await Promise.all([loadEngine(options), keeps ? SaveSlot.claim(options, tellPage) : null]);
  const started = new Driver(launch, slot, renderer, tellPage);
  driver = started;
  for (const message of early.values()) started.fromPage(message);
  setInterval(() => started.advance(), ADVANCE_INTERVAL_MS);
}

self.onmessage = ({ data: message }: MessageEvent<ToEngine>): void => {
  if (message.type === 'start') void start(message);
  else if (driver) driver.fromPage(message);
  else early.set(message.type, message);
};
self.addEventListener('unhandledrejection', (event) => crash(event.reason));
self.addEventListener('error', (event) => {
  event.preventDefault();
  crash(event.error ?? event.message);
});
