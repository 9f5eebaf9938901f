// Downloaded, with its transcoder, only for a scene that has a KTX2 texture.

import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { Texture } from 'three/webgpu';
import type { Compression } from '../device/gpu.ts';

/** What the loader keeps to itself. */
interface Internals {
  transcoderBinary: ArrayBuffer;
  workerSourceURL: string;
  init(): Promise<void>;
}

let shared: { key: string; loader: Promise<KTX2Loader>; users: number } | null = null;

async function openLoader(compression: Compression[]): Promise<KTX2Loader> {
  const loader = new KTX2Loader().setWorkerLimit(1);
  loader.workerConfig = {
    astcSupported: compression.includes('astc'),
    astcHDRSupported: false,
    etc1Supported: false,
    etc2Supported: compression.includes('etc2'),
    dxtSupported: false,
    bptcSupported: compression.includes('bc'),
    pvrtcSupported: false,
  };
  const internals = loader as unknown as Internals;
  await internals.init();
  const source = await (await fetch(internals.workerSourceURL)).text();
  // The loader's own worker would be under the page's security policy, which the transcoder breaks.
  loader.workerPool.setWorkerCreator(() => {
    const worker = new Worker(new URL('./transcoder.ts', import.meta.url), { type: 'module' });
    worker.postMessage(source);
    worker.postMessage({ type: 'init', config: loader.workerConfig, transcoderBinary: internals.transcoderBinary });
    return worker;
  });
  return loader;
}

/** The transcoder's memory is held only while some texture waits for it. */
export async function transcode(file: ArrayBuffer, compression: Compression[]): Promise<Texture> {
  const key = compression.join();
  if (shared?.key !== key) shared = { key, loader: openLoader(compression), users: 0 };
  const held = shared;
  held.users++;
  try {
    const loader = await held.loader;
    return await new Promise((resolve, reject) => loader.parse(file, resolve, reject));
  } finally {
    if (--held.users === 0) {
      if (shared === held) shared = null;
      (await held.loader).dispose();
    }
  }
}
