// The editor engine's worker.

import load from 'editor-wasm';
import { messageOf } from '../../common/api.ts';
import { loadSandbox, offerSandbox } from '../sandbox.ts';
import type { Answer, Call } from './messages.ts';

offerSandbox();
const loaded = load().then(({ Viewport }) => new Viewport());
/** Calls are answered in order, even while one waits for the sandbox. */
let answered = Promise.resolve();

async function carryOut({ method, args }: Call): Promise<unknown> {
  const viewport = await loaded;
  if (method !== 'loadSandbox') return Reflect.apply(viewport[method], viewport, args);
  return loadSandbox().then(
    () => null,
    (error: unknown) => new Error(messageOf(error)),
  );
}

async function answer(call: Call): Promise<void> {
  try {
    self.postMessage({ value: await carryOut(call) } satisfies Answer);
  } catch (error) {
    // The engine's state cannot be trusted after a fault.
    self.postMessage({ crash: messageOf(error) } satisfies Answer);
    self.close();
  }
}

self.onmessage = ({ data }: MessageEvent<Call>): void => {
  answered = answered.then(() => answer(data));
};
