// Talks to the engine: takes its scenes, asks for one frame at a time, and has the painter draw it.

import type { ToRenderer } from '../bridge/messages.ts';
import { messageOf } from '../common/api.ts';
import type { Gpu } from './gpu.ts';
import type { HostSettings } from './host-messages.ts';
import { Pacer } from './pacer.ts';
import { Painter } from './painter.ts';
import { type Level, QualityGovernor } from './quality.ts';
import { checkFormat, contentsOf, readFrame } from './records.ts';
import { Repertoire } from './repertoire.ts';
import { required } from './support.ts';
import type { ViewEvent } from './view.ts';

/** What lasts as long as one device. */
interface Session {
  gpu: Gpu;
  painter: Painter;
  end(cause: string): void;
}

export class Director {
  private engine: MessagePort | null = null;
  private session: Session | null = null;
  private governor: QualityGovernor | null = null;
  private deliverFrame: ((frame: Uint8Array | null) => void) | null = null;
  private stopped = false;
  private frames = 0;
  private readonly pictures = { asked: 0, drawn: 0, finished: 0 };
  private cost = { draws: 0, triangles: 0 };
  private deviceLosses = 0;
  private lastFrameStart: number | null = null;
  private readonly repertoire: Repertoire;
  private readonly pacer = new Pacer((workMs) => {
    if (this.settings.quality === 'auto') this.governor?.observe(workMs, performance.now());
  });

  constructor(
    private settings: HostSettings,
    private readonly emit: (event: ViewEvent) => void,
  ) {
    this.repertoire = new Repertoire((message) => this.engine?.postMessage(message), emit, settings.annex?.models);
  }

  configure(settings: HostSettings): void {
    this.settings = settings;
  }

  connect(engine: MessagePort): void {
    this.engine = engine;
    engine.onmessage = (event: MessageEvent<ToRenderer>) => this.receive(event.data);
    void this.drawUntilStopped();
  }

  /** Draws with this device until it fails, and resolves to the cause. */
  async drawWith(gpu: Gpu): Promise<string> {
    this.governor ??= new QualityGovernor(gpu.software);
    const painter = await Painter.open(gpu, this.settings.size, this.level(), this.settings.annex);
    const cause = await new Promise<string>((end) => {
      this.session = { gpu, painter, end };
      this.repertoire.attach(painter);
      void gpu.lost.then(end);
    });
    this.session = null;
    this.deviceLosses++;
    this.repertoire.detach();
    await painter.dispose();
    return cause;
  }

  stop(reason: string): void {
    this.stopped = true;
    this.repertoire.refuseAll(reason);
  }

  private receive(message: ToRenderer): void {
    switch (message.type) {
      case 'stage':
        this.repertoire.stage(message.scene);
        break;
      case 'discard':
        this.repertoire.discard();
        break;
      case 'activate':
        this.repertoire.activate(message.generation);
        break;
      case 'reinstall':
        if (message.scene) this.repertoire.reinstall(message.scene);
        break;
      case 'frame':
        this.pictures.asked = message.pictures ?? 0;
        this.deliverFrame?.(message.frame);
        break;
    }
  }

  private level(): Level {
    return required(this.governor, 'the quality governor').level(this.settings.quality);
  }

  private async drawUntilStopped(): Promise<void> {
    while (!this.stopped) {
      await this.pacer.nextTurn(this.settings.maxFramesPerSecond);
      const frame = this.repertoire.active?.scenery ? await this.requestFrame() : null;
      try {
        if (frame && this.session) this.draw(frame, this.session);
      } catch (error) {
        // The renderer is in an unknown state, so it starts afresh as after a loss.
        console.error(error);
        this.session?.end(messageOf(error));
      }
    }
  }

  private requestFrame(): Promise<Uint8Array | null> {
    const { width, height } = this.settings.size;
    this.engine?.postMessage({ type: 'frame', aspect: width / height });
    return new Promise((resolve) => {
      this.deliverFrame = resolve;
    });
  }

  private draw(bytes: Uint8Array, { gpu, painter }: Session): void {
    const start = performance.now();
    const frame = readFrame(bytes);
    checkFormat(frame);
    const { active } = this.repertoire;
    if (!active?.scenery || frame.generation() !== active.generation) return;

    const level = this.level();
    const { pictures } = this;
    const { asked } = pictures;
    if (this.settings.draw !== 'on-demand' || asked > pictures.drawn) {
      painter.configure(this.settings.size, level);
      this.cost = painter.draw(active.scenery, frame);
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
        resources: { ...painter.resources(), models: this.repertoire.catalog.size },
      },
    });
  }
}
