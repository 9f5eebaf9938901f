// A WebGPU device or a WebGL 2 context, opened here so that its loss and its queue look the same for both.

import { sleep } from '../common/sleep.ts';
import type { Canvas } from './host-messages.ts';
import type { Backend } from './view.ts';

export interface Gpu {
  backend: Backend;
  /** The processor does the drawing. */
  software: boolean;
  /** For three.js's renderer. */
  parameters: { canvas: Canvas } & ({ device: GPUDevice } | { context: WebGL2RenderingContext; forceWebGL: true });
  lost: Promise<unknown>;
  /** Resolves when all work submitted so far is done, or the device is lost. */
  finished(): Promise<void>;
  destroy(): void;
}

const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render/i;
const FENCE_POLL_MS = 2;

async function openWebGpu(canvas: Canvas): Promise<Gpu | null> {
  // Absent on an origin that is not secure.
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return null;
  const device = await adapter.requestDevice();
  // Last, since it spoils the canvas for WebGL.
  if (!canvas.getContext('webgpu')) {
    device.destroy();
    return null;
  }
  const { isFallbackAdapter, architecture, description } = adapter.info;
  return {
    backend: 'webgpu',
    software: isFallbackAdapter || SOFTWARE_NAMES.test(`${architecture} ${description}`),
    parameters: { canvas, device },
    lost: device.lost,
    finished: () => device.queue.onSubmittedWorkDone().catch(() => {}),
    destroy: () => device.destroy(),
  };
}

async function waitForFence(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await sleep(FENCE_POLL_MS);
  gl.deleteSync(fence);
}

function openWebGl(canvas: Canvas): Gpu | null {
  const attributes: WebGLContextAttributes = { antialias: false, depth: false, powerPreference: 'high-performance' };
  const gl = canvas.getContext('webgl2', attributes) as WebGL2RenderingContext | null;
  if (!gl) return null;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const loser = gl.getExtension('WEBGL_lose_context');
  return {
    backend: 'webgl2',
    software: SOFTWARE_NAMES.test(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)),
    parameters: { canvas, context: gl, forceWebGL: true },
    lost: new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve)),
    finished: () => waitForFence(gl),
    destroy: () => {
      if (!gl.isContextLost()) loser?.loseContext();
    },
  };
}

export async function openGpu(canvas: Canvas, backend: Backend | 'auto'): Promise<Gpu> {
  let gpu = backend === 'webgl2' ? null : await openWebGpu(canvas).catch(() => null);
  if (backend !== 'webgpu') gpu ??= openWebGl(canvas);
  if (gpu) return gpu;
  const offer = { auto: 'neither WebGPU nor WebGL 2', webgpu: 'no WebGPU on this page', webgl2: 'no WebGL 2' };
  throw new Error(`this browser offers ${offer[backend]}`);
}
