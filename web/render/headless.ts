// A view that draws nothing. It takes every scene and reports each frame, with no device, models or three.js.

import type { FromRenderer, ToRenderer } from '../bridge/messages.ts';
import { Pacer } from './device/pacer.ts';
import type { ViewSize } from './device/quality.ts';
import { contentsOf, readFrame, readScene } from './records.ts';
import type { FrameReport } from './report.ts';
import type { ViewOptions } from './view.ts';

const NOTHING_DRAWN = {
  placement: 'page',
  backend: 'none',
  quality: 'low',
  deviceLosses: 0,
  pictures: 0,
  draws: 0,
  triangles: 0,
  gpuMs: null,
  scriptMs: 0,
  resources: { models: 0, geometries: 0, textures: 0, buffers: 0, shaders: 0, bytes: 0 },
} satisfies Partial<FrameReport>;

export function reportFrames({ engine, maxFramesPerSecond, onEvent }: ViewOptions, size: () => ViewSize): void {
  const pacer = new Pacer(() => {});
  const tell = (message: FromRenderer): void => engine.postMessage(message);
  let frames = 0;
  let lastFrameAt: number | null = null;

  const askForFrame = async (): Promise<void> => {
    await pacer.nextTurn(maxFramesPerSecond);
    const { width, height } = size();
    tell({ type: 'frame', aspect: width / height, heightPixels: height, quality: 'low', phone: false });
  };

  const report = (bytes: Uint8Array): void => {
    const now = performance.now();
    const frameMs = now - (lastFrameAt ?? now);
    lastFrameAt = now;
    onEvent({
      type: 'frame',
      report: { ...NOTHING_DRAWN, ...contentsOf(readFrame(bytes)), frames: ++frames, frameMs },
    });
  };

  engine.onmessage = ({ data: message }: MessageEvent<ToRenderer>): void => {
    if (message.type === 'stage') {
      onEvent({ type: 'progress', fraction: 1 });
      tell({ type: 'staged', generation: readScene(message.scene).generation(), error: null });
    } else if (message.type === 'frame') {
      if (message.frame) report(message.frame);
      void askForFrame();
    }
  };
  void askForFrame();
}
