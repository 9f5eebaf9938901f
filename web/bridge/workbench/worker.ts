// The workbench's worker.

import load from 'workbench-wasm';
import { messageOf } from '../../common/api.ts';
import type { Answer, Call } from './messages.ts';

const loaded = load().then(({ Atelier }) => new Atelier());

self.onmessage = async ({ data: { method, args } }: MessageEvent<Call>): Promise<void> => {
  try {
    const atelier = await loaded;
    self.postMessage({ value: Reflect.apply(atelier[method], atelier, args) } satisfies Answer);
  } catch (error) {
    // The engine's state cannot be trusted after a fault.
    self.postMessage({ crash: messageOf(error) } satisfies Answer);
    self.close();
  }
};
