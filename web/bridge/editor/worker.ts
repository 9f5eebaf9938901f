// The editor engine's worker.

import load from 'editor-wasm';
import { messageOf } from '../../common/api.ts';
import type { Answer, Call } from './messages.ts';

const loaded = load().then(({ Viewport }) => new Viewport());

self.onmessage = async ({ data: { method, args } }: MessageEvent<Call>): Promise<void> => {
  try {
    const viewport = await loaded;
    self.postMessage({ value: Reflect.apply(viewport[method], viewport, args) } satisfies Answer);
  } catch (error) {
    // The engine's state cannot be trusted after a fault.
    self.postMessage({ crash: messageOf(error) } satisfies Answer);
    self.close();
  }
};
