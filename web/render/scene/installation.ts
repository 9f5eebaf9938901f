import type { Scene } from '../../generated/dw/view.ts';
import { Holdings } from '../device/pool.ts';
import { listOf, readScene } from '../records.ts';
import type { SceneRenderer } from '../scene-renderer.ts';
import type { Catalog } from './catalog.ts';
import type { Model } from './model.ts';
import type { Scenery } from './scenery.ts';

/** One generation's scene. It holds its models from start to end, and its scenery for as long as the device lasts. */
export class Installation {
  readonly generation: bigint;
  /** Null until it can be drawn. */
  scenery: Scenery | null = null;
  private readonly scene: Scene;
  private readonly holdings = new Holdings();
  private readonly models: Promise<Model[]>;
  private upload = new AbortController();

  constructor(bytes: Uint8Array, catalog: Catalog, onProgress: (fraction: number) => void) {
    this.scene = readScene(bytes);
    this.generation = this.scene.generation();
    this.models = this.loadModels(catalog, onProgress);
    // A failure is reported by the upload, which may have to wait for a device.
    this.models.catch(() => {});
  }

  /** Resolves to false when it was unloaded before it finished. */
  async uploadTo(sceneRenderer: SceneRenderer): Promise<boolean> {
    this.unload();
    const { signal } = this.upload;
    try {
      const models = await this.models;
      signal.throwIfAborted();
      const scenery = sceneRenderer.build(this.scene, models);
      signal.addEventListener('abort', () => scenery.dispose());
      await sceneRenderer.warmUp(scenery, signal);
      signal.throwIfAborted();
      this.scenery = scenery;
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    }
  }

  unload(): void {
    this.upload.abort();
    this.upload = new AbortController();
    this.scenery = null;
  }

  dispose(): void {
    this.unload();
    this.holdings.release();
  }

  private async loadModels(catalog: Catalog, onProgress: (fraction: number) => void): Promise<Model[]> {
    const hashes = listOf(this.scene.modelsLength(), (index) => this.scene.models(index));
    let loaded = 0;
    onProgress(hashes.length === 0 ? 1 : 0);
    return Promise.all(
      hashes.map(async (hash) => {
        const model = await catalog.take(hash, this.holdings);
        onProgress(++loaded / hashes.length);
        return model;
      }),
    );
  }
}
