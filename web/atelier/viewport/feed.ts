import type { EditorEngine } from '../../bridge/editor/editor-engine.ts';
import type { Picture } from '../../bridge/editor/messages.ts';
import type { FrameRequest, FromRenderer, ToRenderer } from '../../bridge/messages.ts';
import { sleep } from '../../common/sleep.ts';
import { QUALITIES } from '../../render/device/quality.ts';

/** An engine that takes longer is compiling. The last picture is then drawn again, from where the camera is now. */
const PICTURE_PATIENCE_MS = 25;

export interface FeedOwner {
  /** Brings the camera up to this instant, and says whether anything will have moved by the next. */
  advance(): boolean;
  takePicture(): Promise<Picture | null>;
  /** Its frame is about to be drawn. */
  present(picture: Picture): void;
  warn(reason: string): void;
}

/** Stands where the player's engine does, at the renderer's port. It answers for a frame only once one is needed. */
export class Feed {
  readonly #channel = new MessageChannel();
  #picture: Picture = { frame: null, markers: [], pivot: null, rehearsal: null };
  #taking: Promise<void> | null = null;
  #asked = false;
  #changed = false;
  /** A frame can be lost, to a new scene or with the device. */
  #undrawn = false;
  #scenesInFlight = 0;
  #display = '';

  constructor(
    private readonly editorEngine: EditorEngine,
    private readonly owner: FeedOwner,
  ) {
    this.#channel.port1.onmessage = ({ data }: MessageEvent<FromRenderer>): void => void this.#receive(data);
  }

  get rendererPort(): MessagePort {
    return this.#channel.port2;
  }

  /** The picture on screen is not yet of the latest state. */
  get busy(): boolean {
    return this.#scenesInFlight > 0 || this.#changed || this.#taking !== null;
  }

  redraw(): void {
    this.#changed = true;
    if (!this.#asked) return;
    this.#asked = false;
    // Later, so that all that one event changes is in one frame.
    queueMicrotask(() => void this.#serve());
  }

  drawn(): void {
    this.#undrawn = false;
  }

  /** Sends the renderer the editor engine's scene, if it is a new one. */
  async stage(): Promise<void> {
    this.#scenesInFlight++;
    const scene = await this.editorEngine.call('stage');
    if (!scene) {
      this.#scenesInFlight--;
      return this.redraw();
    }
    this.#tell({ type: 'stage', scene });
    // Most are ready at once, and a picture of the old one would only take their frame.
    setTimeout(() => this.#scenesInFlight > 0 && this.redraw(), PICTURE_PATIENCE_MS);
  }

  async #receive(message: FromRenderer): Promise<void> {
    if (message.type === 'frame') {
      this.#asked = true;
      this.#follow(message);
      if (this.#changed || this.#undrawn) this.redraw();
    } else if (message.type === 'baseline') {
      this.#tell({ type: 'reinstall', scene: await this.editorEngine.call('activeScene') });
      this.redraw();
    } else {
      await this.#finishStaging(message.generation, message.error);
    }
  }

  #follow({ quality, heightPixels }: FrameRequest): void {
    const display = `${quality} ${heightPixels}`;
    if (display === this.#display) return;
    this.#display = display;
    void this.editorEngine.call('setDisplay', QUALITIES.indexOf(quality), heightPixels);
  }

  async #finishStaging(generation: bigint, error: string | null): Promise<void> {
    const finished = this.editorEngine.call('finishStaging', generation, error === null).then((isActive) => {
      if (isActive) this.#tell({ type: 'activate', generation });
      this.#scenesInFlight--;
    });
    if (error !== null) this.owner.warn(`This edit cannot be drawn: ${error}.`);
    await Promise.all([finished, this.stage()]);
  }

  async #serve(): Promise<void> {
    this.#changed = this.owner.advance();
    const outdated = this.#taking !== null;
    this.#taking ??= this.#take();
    const taking = this.#taking;
    const inTime = await Promise.race([taking.then(() => true), sleep(PICTURE_PATIENCE_MS)]);
    if (outdated || !inTime) void taking.then(() => this.redraw());

    this.owner.present(this.#picture);
    this.#undrawn = true;
    this.#tell({ type: 'frame', frame: this.#picture.frame });
  }

  async #take(): Promise<void> {
    this.#picture = { ...this.#picture, ...(await this.owner.takePicture()) };
    this.#taking = null;
  }

  #tell(message: ToRenderer): void {
    this.#channel.port1.postMessage(message);
  }
}
