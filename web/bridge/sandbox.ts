// Fetches the scripts' sandbox for the engine in this worker, and only once a world needs it.

import gameUrl from 'sandbox-files/game.js?url&no-inline';
import moduleUrl from 'sandbox-files/sandbox.wasm?url';

interface Sandbox {
  module: WebAssembly.Module;
  game: Uint8Array;
}

let sandbox: Sandbox | undefined;
let loading: Promise<void> | undefined;

async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new Error('The scripts’ sandbox could not be downloaded.');
  return response.arrayBuffer();
}

async function fetchSandbox(): Promise<void> {
  const [module, game] = await Promise.all([fetchBytes(moduleUrl).then(WebAssembly.compile), fetchBytes(gameUrl)]);
  sandbox = { module, game: new Uint8Array(game) };
}

export function loadSandbox(): Promise<void> {
  loading ??= fetchSandbox().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Defines what engine/sandbox/browser_instance.cpp calls. */
export function offerSandbox(): void {
  const darkwindSandbox = (): Sandbox | undefined => {
    void loadSandbox();
    return sandbox;
  };
  Object.assign(globalThis, { darkwindSandbox });
}
