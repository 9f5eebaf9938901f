// Keeps a working device under the loop. three.js is loaded only once a device has opened, so a worker that
// cannot draw has downloaded none of it when the page takes over.

import { messageOf } from '../common/api.ts';
import { sleep } from '../common/sleep.ts';
import { type Canvas, type Gpu, openGpu } from './device/gpu.ts';
import { required } from './device/support.ts';
import type { FromHost, HostSettings, ToHost } from './host-messages.ts';
import type { RenderLoop } from './render-loop.ts';

const MAX_RECENT_RESTARTS = 5;
const RECENT_MS = 60_000;
/** Grows with each recent restart: a driver needs a moment to come back. */
const RESTART_DELAY_STEP_MS = 400;
/** After this many, a free choice of back end gives up on WebGPU. */
const MAX_RECENT_WEBGPU_RESTARTS = 3;

export class Host {
  private settings: HostSettings | null = null;
  private loop: RenderLoop | null = null;
  private gpu: Gpu | null = null;
  private restartTimes: number[] = [];
  private failed = false;

  constructor(private readonly post: (message: FromHost) => void) {}

  receive(message: ToHost): void {
    switch (message.type) {
      case 'settings':
        this.settings = message.settings;
        this.loop?.configure(message.settings);
        break;
      case 'canvas':
        void this.run(message.canvas);
        break;
      case 'engine':
        this.loop?.connect(message.port);
        break;
      case 'loseDevice':
        this.gpu?.destroy();
        break;
    }
  }

  /** The life of one device. */
  private async run(canvas: Canvas): Promise<void> {
    let cause: string;
    try {
      const { backend, timesGpu } = required(this.settings, 'the view settings');
      const distrusted = backend === 'auto' && this.restartTimes.length > MAX_RECENT_WEBGPU_RESTARTS;
      this.gpu = await openGpu(canvas, distrusted ? 'webgl2' : backend, timesGpu);
      this.loop ??= await this.createLoop();
      cause = await this.loop.drawWith(this.gpu);
    } catch (error) {
      cause = messageOf(error);
    }
    this.gpu?.destroy();
    this.gpu = null;
    if (this.loop) await this.restart(cause);
    else this.fail(`The graphics did not start: ${cause}.`);
  }

  private async createLoop(): Promise<RenderLoop> {
    const { RenderLoop } = await import('./render-loop.ts');
    const loop = new RenderLoop(required(this.settings, 'the view settings'), (event) =>
      event.type === 'failed' ? this.fail(event.reason) : this.post(event),
    );
    // Later, since a host on the page is answered at once.
    setTimeout(() => this.post({ type: 'ready' }));
    return loop;
  }

  private async restart(cause: string): Promise<void> {
    if (this.failed) return;
    const now = performance.now();
    this.restartTimes = [...this.restartTimes.filter((time) => now - time < RECENT_MS), now];
    if (this.restartTimes.length > MAX_RECENT_RESTARTS) {
      this.fail(`The graphics keep failing: ${cause}. Reload the page to try again.`);
      return;
    }
    await sleep((this.restartTimes.length - 1) * RESTART_DELAY_STEP_MS);
    this.post({ type: 'replaceCanvas' });
  }

  private fail(reason: string): void {
    this.failed = true;
    this.loop?.stop(reason);
    this.gpu?.destroy();
    this.post({ type: 'failed', reason });
  }
}
