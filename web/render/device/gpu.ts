// A WebGPU device or a WebGL 2 context, opened here so that its loss and its queue look the same for both.

import { sleep } from '../../common/sleep.ts';

export type Backend = 'webgpu' | 'webgl2';
export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The families of compressed textures that take a byte a pixel, each with its WebGL extension. */
const COMPRESSIONS = {
  bc: 'EXT_texture_compression_bptc',
  astc: 'WEBGL_compressed_texture_astc',
  etc2: 'WEBGL_compressed_texture_etc',
};
export type Compression = keyof typeof COMPRESSIONS;

/** Only the first that it has: a desktop's driver may unpack the others in software. */
function firstCompression(has: (family: Compression) => unknown): Compression[] {
  return (Object.keys(COMPRESSIONS) as Compression[]).filter(has).slice(0, 1);
}

export interface Gpu {
  backend: Backend;
  /** The processor does the drawing. */
  software: boolean;
  compression: Compression[];
  /** Frames are to be timed on it. */
  isTimed: boolean;
  /** For three.js's renderer. */
  parameters: { canvas: Canvas } & ({ device: GPUDevice } | { context: WebGL2RenderingContext; forceWebGL: true });
  /** Resolves to the cause once it can draw no more, or not rightly. */
  lost: Promise<string>;
  /** Resolves when all work submitted so far is done, or the device is lost. */
  finished(): Promise<void>;
  destroy(): void;
}

const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render/i;
const FENCE_POLL_MS = 4;
const LOST = 'the graphics device was lost';

/** A device has refused something of ours, as a new driver or browser may. A free choice then goes to WebGL 2. */
let distrustsWebGpu = false;

/** three.js catches the errors of pipelines in scopes of its own, only logs them, and leaves those meshes out. */
function firstError(device: GPUDevice): Promise<string> {
  return new Promise((resolve) => {
    const note = (error: { message: string } | null): void => {
      if (!error) return;
      distrustsWebGpu = true;
      resolve(`WebGPU refused to draw (${error.message.split('\n')[0]})`);
    };
    device.addEventListener('uncapturederror', (event) => note(event.error));
    const popErrorScope = device.popErrorScope.bind(device);
    device.popErrorScope = () => {
      const popped = popErrorScope();
      popped.then(note, () => {});
      return popped;
    };
    const createPipeline = device.createRenderPipelineAsync.bind(device);
    device.createRenderPipelineAsync = (descriptor) => {
      const created = createPipeline(descriptor);
      created.catch((error) => error instanceof GPUPipelineError && note(error));
      return created;
    };
  });
}

async function openWebGpu(canvas: Canvas, isTimed: boolean): Promise<Gpu | null> {
  // Absent on an origin that is not secure.
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return null;
  const compression = firstCompression((family) => adapter.features.has(`texture-compression-${family}`));
  const requiredFeatures: GPUFeatureName[] = compression.map((family) => `texture-compression-${family}` as const);
  if (isTimed && adapter.features.has('timestamp-query')) requiredFeatures.push('timestamp-query');
  const device = await adapter.requestDevice({ requiredFeatures });
  // Last, since it spoils the canvas for WebGL.
  if (!canvas.getContext('webgpu')) {
    device.destroy();
    return null;
  }
  const { isFallbackAdapter, architecture, description } = adapter.info;
  return {
    backend: 'webgpu',
    software: isFallbackAdapter || SOFTWARE_NAMES.test(`${architecture} ${description}`),
    compression,
    isTimed,
    parameters: { canvas, device },
    lost: Promise.race([device.lost.then(() => LOST), firstError(device)]),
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

function openWebGl(canvas: Canvas, isTimed: boolean): Gpu | null {
  const attributes: WebGLContextAttributes = { antialias: false, depth: false, powerPreference: 'high-performance' };
  const gl = canvas.getContext('webgl2', attributes) as WebGL2RenderingContext | null;
  if (!gl) return null;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const loser = gl.getExtension('WEBGL_lose_context');
  return {
    backend: 'webgl2',
    software: SOFTWARE_NAMES.test(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)),
    compression: firstCompression((family) => gl.getExtension(COMPRESSIONS[family])),
    isTimed,
    parameters: { canvas, context: gl, forceWebGL: true },
    lost: new Promise((resolve) => canvas.addEventListener('webglcontextlost', () => resolve(LOST))),
    finished: () => waitForFence(gl),
    destroy: () => {
      if (!gl.isContextLost()) loser?.loseContext();
    },
  };
}

export async function openGpu(canvas: Canvas, backend: Backend | 'auto', isTimed = false): Promise<Gpu> {
  const triesWebGpu = backend === 'webgpu' || (backend === 'auto' && !distrustsWebGpu);
  let gpu = triesWebGpu ? await openWebGpu(canvas, isTimed).catch(() => null) : null;
  if (backend !== 'webgpu') gpu ??= openWebGl(canvas, isTimed);
  if (gpu) return gpu;
  const offer = { auto: 'neither WebGPU nor WebGL 2', webgpu: 'no WebGPU on this page', webgl2: 'no WebGL 2' };
  throw new Error(`this browser offers ${offer[backend]}`);
}
