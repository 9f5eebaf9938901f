// Talks to the engine: takes its scenes, asks for one frame at a time, and has the scene renderer draw it.

import type { FromRenderer, ToRenderer } from '../bridge/messages.ts';
import { messageOf } from '../common/api.ts';
import type { Gpu } from './device/gpu.ts';
import { Pacer } from './device/pacer.ts';
import { drawingSize, type Level, QualityGovernor } from './device/quality.ts';
import { required } from './device/support.ts';
import type { HostSettings } from './host-messages.ts';
import { contentsOf, readFrame } from './records.ts';
import type { Cost } from './report.ts';
import { SceneSet } from './scene/scene-set.ts';
import { SceneRenderer } from './scene-renderer.ts';
import type { ViewEvent } from './view.ts';

/** What lasts as long as one device. */
interface Session {
  gpu: Gpu;
  sceneRenderer: SceneRenderer;
  end(cause: string): void;
}

export class RenderLoop {
  private engine: MessagePort | null = null;
  private session: Session | null = null;
  private governor: QualityGovernor | null = null;
  private deliverFrame: ((frame: Uint8Array | null) => void) | null = null;
  private stopped = false;
  private frames = 0;
  private readonly pictures = { asked: 0, drawn: 0, finished: 0 };
  private cost: Cost = { draws: 0, triangles: 0, gpuMs: null };
  /** Of the last frame, for the engine to fill again. */
  private spare: ArrayBuffer | undefined;
  private deviceLosses = 0;
  private lastFrameStart: number | null = null;
  private readonly scenes: SceneSet;
  private readonly pacer = new Pacer((workMs) => {
    if (this.settings.quality === 'auto') this.governor?.observe(workMs, performance.now());
  });

  constructor(
    private settings: HostSettings,
    private readonly emit: (event: ViewEvent) => void,
  ) {
    this.scenes = new SceneSet((message) => this.engine?.postMessage(message), emit, settings.hooks?.files);
  }

  configure(settings: HostSettings): void {
    this.settings = settings;
    this.scenes.setPhone(this.isPhone());
  }

  connect(engine: MessagePort): void {
    this.engine = engine;
    engine.onmessage = (event: MessageEvent<ToRenderer>) => this.receive(event.data);
    void this.drawUntilStopped();
  }

  /** Draws with this device until it fails, and resolves to the cause. */
  async drawWith(gpu: Gpu): Promise<string> {
    this.governor ??= new QualityGovernor(gpu.software);
    const sceneRenderer = await SceneRenderer.open(gpu, this.settings.size, this.level(), this.settings.hooks);
    const cause = await new Promise<string>((end) => {
      this.session = { gpu, sceneRenderer, end };
      this.scenes.attach(sceneRenderer, { phone: this.isPhone(), compression: gpu.compression });
      void gpu.lost.then(end);
    });
    this.session = null;
    this.deviceLosses++;
    this.scenes.detach();
    await sceneRenderer.dispose();
    return cause;
  }

  stop(reason: string): void {
    this.stopped = true;
    this.scenes.refuseAll(reason);
  }

  private receive(message: ToRenderer): void {
    switch (message.type) {
      case 'stage':
        this.scenes.stage(message.scene);
        break;
      case 'discard':
        this.scenes.discard();
        break;
      case 'activate':
        this.scenes.activate(message.generation);
        break;
      case 'reinstall':
        if (message.scene) this.scenes.reinstall(message.scene);
        break;
      case 'frame':
        this.pictures.asked = message.pictures ?? 0;
        this.deliverFrame?.(message.frame);
        break;
    }
  }

  /** Adapting never changes it, since that would download every texture again. */
  private isPhone(): boolean {
    return this.settings.phone || this.settings.quality === 'low';
  }

  private level(): Level {
    return required(this.governor, 'the quality governor').level(this.settings.quality);
  }

  private async drawUntilStopped(): Promise<void> {
    while (!this.stopped) {
      await this.pacer.nextTurn(this.settings.maxFramesPerSecond);
      const frame = this.scenes.active?.scenery ? await this.requestFrame() : null;
      try {
        if (frame && this.session) this.draw(frame, this.session);
      } catch (error) {
        // The renderer is in an unknown state, so it starts afresh as after a loss.
        console.error(error);
        this.session?.end(messageOf(error));
      }
      if (frame) this.spare = frame.buffer as ArrayBuffer;
    }
  }

  private requestFrame(): Promise<Uint8Array | null> {
    const { size } = this.settings;
    const level = this.level();
    const { spare } = this;
    this.spare = undefined;
    const request: FromRenderer = {
      type: 'frame',
      aspect: size.width / size.height,
      heightPixels: drawingSize(size, level)[1],
      quality: level.quality,
      phone: this.isPhone(),
      spare,
    };
    this.engine?.postMessage(request, spare ? [spare] : []);
    return new Promise((resolve) => {
      this.deliverFrame = resolve;
    });
  }

  private draw(bytes: Uint8Array, { gpu, sceneRenderer }: Session): void {
    const start = performance.now();
    const frame = readFrame(bytes);
    const { active } = this.scenes;
    if (!active?.scenery || frame.generation() !== active.generation) return;

    const level = this.level();
    const { pictures } = this;
    const { asked } = pictures;
    if (this.settings.draw !== 'on-demand' || asked > pictures.drawn) {
      sceneRenderer.configure(this.settings.size, level);
      this.cost = sceneRenderer.draw(active.scenery, frame, this.settings.draw === 'on-demand');
      pictures.drawn = asked;
      const finished = gpu.finished().then(() => {
        pictures.finished = asked;
      });
      this.pacer.submitted(start, finished);
    }
    const frameMs = start - (this.lastFrameStart ?? start);
    this.lastFrameStart = start;
    this.emit({
      type: 'frame',
      report: {
        ...this.cost,
        ...contentsOf(frame),
        frames: ++this.frames,
        pictures: pictures.finished,
        placement: this.settings.placement,
        backend: gpu.backend,
        quality: level.quality,
        deviceLosses: this.deviceLosses,
        frameMs,
        scriptMs: performance.now() - start,
        resources: { ...sceneRenderer.resources(), models: this.scenes.catalog.size },
      },
    });
  }
}
