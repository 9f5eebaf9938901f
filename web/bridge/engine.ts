import type { EngineOptions, FromEngine, ToEngine } from './messages.ts';

export interface Engine {
  /** For the view. */
  renderer: MessagePort;
  send(message: ToEngine): void;
  /** Ends the worker, and with it the room's socket. */
  stop(): void;
}

/** Starts the engine in its own worker, where neither a slow frame nor a hidden tab holds it up. */
export function startEngine(options: EngineOptions, onMessage: (message: FromEngine) => void): Engine {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'engine' });
  worker.onmessage = (event: MessageEvent<FromEngine>): void => onMessage(event.data);
  worker.onerror = (event: ErrorEvent): void => {
    onMessage({ type: 'crashed', reason: event.message || 'The engine could not be downloaded.' });
  };

  const send = (message: ToEngine): void => worker.postMessage(message);
  const channel = new MessageChannel();
  worker.postMessage({ type: 'start', options, renderer: channel.port1 } satisfies ToEngine, [channel.port1]);

  const reportVisibility = (): void => send({ type: 'visibility', hidden: document.hidden });
  document.addEventListener('visibilitychange', reportVisibility);
  reportVisibility();
  return { renderer: channel.port2, send, stop: (): void => worker.terminate() };
}
