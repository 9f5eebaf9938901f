import type { EditorEngine } from '../../bridge/editor/editor-engine.ts';
import { type Gpu, openGpu } from '../../render/device/gpu.ts';
import { PORTRAIT } from '../../render/device/quality.ts';
import { required } from '../../render/device/support.ts';
import type { ViewPreferences } from '../../render/query.ts';
import { readFrame } from '../../render/records.ts';
import { Catalog } from '../../render/scene/catalog.ts';
import { Installation } from '../../render/scene/installation.ts';
import { SceneRenderer } from '../../render/scene-renderer.ts';
import type { Uploads } from './uploads.ts';

const SIDE_PIXELS = 192;

interface Studio {
  canvas: OffscreenCanvas;
  gpu: Gpu;
  sceneRenderer: SceneRenderer;
}

/** Pictures of assets, drawn one at a time by the player's renderer, on a device that is held only while some wait. */
export class Thumbnails {
  readonly #catalog: Catalog;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #studio: Studio | null = null;

  constructor(
    private readonly editorEngine: EditorEngine,
    private readonly uploads: Uploads,
    private readonly preferences: ViewPreferences,
    warn: (reason: string) => void,
  ) {
    this.#catalog = new Catalog(warn, uploads);
  }

  of(kind: string, sha256: string): Promise<Blob> {
    if (this.preferences.draw === 'never') return Promise.reject(new Error('This page was opened without drawing.'));
    this.#waiting++;
    const picture = this.#queue.then(() => this.#draw(kind, sha256));
    // After a failure the next one gets a fresh device: this one may be what failed.
    this.#queue = Promise.allSettled([picture]).then(([{ status }]) =>
      --this.#waiting === 0 || status === 'rejected' ? this.#close() : undefined,
    );
    return picture;
  }

  async #draw(kind: string, sha256: string): Promise<Blob> {
    const { cooked } = await this.uploads.cooked(kind, sha256);
    const { scene, frame } = await this.editorEngine.call('portrait', kind, sha256, cooked);
    this.#studio ??= await this.#open();
    const { canvas, gpu, sceneRenderer } = this.#studio;
    const support = { phone: true, compression: gpu.compression };
    const installation = new Installation(scene, this.#catalog, support, () => {});
    try {
      await installation.uploadTo(sceneRenderer, support);
      await sceneRenderer.compiled;
      sceneRenderer.draw(required(installation.scenery, 'the scenery'), readFrame(frame), false);
      return await canvas.convertToBlob();
    } finally {
      installation.dispose();
    }
  }

  async #open(): Promise<Studio> {
    const canvas = new OffscreenCanvas(SIDE_PIXELS, SIDE_PIXELS);
    const gpu = await openGpu(canvas, this.preferences.backend);
    const size = { width: SIDE_PIXELS, height: SIDE_PIXELS, pixelRatio: 1 };
    return { canvas, gpu, sceneRenderer: await SceneRenderer.open(gpu, size, PORTRAIT) };
  }

  async #close(): Promise<void> {
    const studio = this.#studio;
    this.#studio = null;
    await studio?.sceneRenderer.dispose();
    studio?.gpu.destroy();
  }
}
