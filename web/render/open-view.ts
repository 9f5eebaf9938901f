// The page's half of a view: it owns the canvas element, and starts the host on the page or in a worker.

import { messageOf } from '../common/api.ts';
import type { Quality, ViewSize } from './device/quality.ts';
import { Host } from './host.ts';
import type { FromHost, HostSettings, ToHost } from './host-messages.ts';
import type { Placement } from './report.ts';
import type { OpenView, View, ViewOptions } from './view.ts';

const MAX_PHONE_GIB = 4;

interface HostLink {
  send(message: ToHost, transfer?: Transferable[]): void;
  close(): void;
}

type Listener = (message: FromHost) => void;

function linkOnPage(listener: Listener): HostLink {
  const host = new Host(listener);
  return { send: (message) => host.receive(message), close: () => {} };
}

function linkToWorker(listener: Listener): HostLink {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'renderer' });
  worker.onmessage = (event: MessageEvent<FromHost>) => listener(event.data);
  worker.onerror = (event) =>
    listener({ type: 'failed', reason: `The renderer stopped: ${event.message ?? 'its script did not load'}.` });
  return { send: (message, transfer = []) => worker.postMessage(message, transfer), close: () => worker.terminate() };
}

function sizeOf(container: HTMLElement): ViewSize {
  return {
    width: Math.max(container.clientWidth, 1),
    height: Math.max(container.clientHeight, 1),
    pixelRatio: devicePixelRatio,
  };
}

/** Or a tablet, or a computer with as little memory. */
function isPhone(): boolean {
  const { deviceMemory = Number.POSITIVE_INFINITY } = navigator as { deviceMemory?: number };
  return deviceMemory <= MAX_PHONE_GIB || matchMedia('(pointer: coarse)').matches;
}

class PageView implements View {
  private placement: Placement;
  private quality: Quality | 'auto';
  private link: HostLink | null = null;
  private canvas: HTMLCanvasElement | null = null;
  private ready = false;

  constructor(private readonly options: ViewOptions) {
    this.placement = options.placement === 'page' ? 'page' : 'worker';
    this.quality = options.quality;
    this.startHost();
    new ResizeObserver(() => this.sendSettings()).observe(options.container);
  }

  setQuality(quality: Quality | 'auto'): void {
    this.quality = quality;
    this.sendSettings();
  }

  loseDevice(): void {
    this.link?.send({ type: 'loseDevice' });
  }

  private startHost(): void {
    const link = this.placement === 'page' ? linkOnPage : linkToWorker;
    try {
      this.link = link((message) => this.receive(message));
      this.sendSettings();
      this.replaceCanvas();
    } catch (error) {
      // Later, since the caller does not hold the view yet.
      queueMicrotask(() => this.fail(`This browser cannot draw in a ${this.placement}: ${error}`));
    }
  }

  private sendSettings(): void {
    const { backend, draw, maxFramesPerSecond, timesGpu, hooks, container } = this.options;
    const { placement, quality } = this;
    const settings: HostSettings = {
      placement,
      backend,
      quality,
      draw,
      maxFramesPerSecond,
      timesGpu,
      hooks,
      size: sizeOf(container),
      phone: isPhone(),
    };
    this.link?.send({ type: 'settings', settings });
  }

  private replaceCanvas(): void {
    const canvas = document.createElement('canvas');
    Object.assign(canvas.style, { display: 'block', width: '100%', height: '100%', contain: 'size' });
    this.canvas?.remove();
    this.canvas = canvas;
    this.options.container.prepend(canvas);
    if (this.placement === 'page') {
      this.link?.send({ type: 'canvas', canvas });
    } else {
      const offscreen = canvas.transferControlToOffscreen();
      this.link?.send({ type: 'canvas', canvas: offscreen }, [offscreen]);
    }
  }

  private receive(message: FromHost): void {
    switch (message.type) {
      case 'ready':
        this.ready = true;
        this.link?.send({ type: 'engine', port: this.options.engine }, [this.options.engine]);
        break;
      case 'replaceCanvas':
        this.replaceCanvas();
        break;
      case 'failed':
        this.fail(message.reason);
        break;
      default:
        this.options.onEvent(message);
    }
  }

  private fail(reason: string): void {
    if (!this.ready) {
      this.link?.close();
      this.link = null;
      if (this.options.placement === 'auto' && this.placement === 'worker') {
        this.placement = 'page';
        this.startHost();
        return;
      }
    }
    this.options.onEvent({ type: 'failed', reason });
  }
}

export const openView: OpenView = (options) => {
  if (options.draw !== 'never') return new PageView(options);
  import('./headless.ts')
    .then(({ reportFrames }) => reportFrames(options, () => sizeOf(options.container)))
    .catch((error) => options.onEvent({ type: 'failed', reason: messageOf(error) }));
  return { setQuality: () => {}, loseDevice: () => {} };
};
