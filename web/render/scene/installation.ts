import type { Scene } from '../../generated/dw/view.ts';
import { Holdings } from '../device/pool.ts';
import { required } from '../device/support.ts';
import { listOf, readScene } from '../records.ts';
import type { SceneRenderer } from '../scene-renderer.ts';
import type { Catalog, Pending } from './catalog.ts';
import { Image, type TextureSupport } from './image.ts';
import type { Art, Scenery } from './scenery.ts';

/** Each is a message to the page, and a large place is staged again whenever further cells come. */
const MAX_PROGRESS_STEPS = 16;

/** One generation's scene. It holds its art from start to end, and its scenery for as long as the device lasts. */
export class Installation {
  readonly generation: bigint;
  /** Null until it can be drawn. */
  scenery: Scenery | null = null;
  private readonly scene: Scene;
  private holdings = new Holdings();
  private art: Promise<Art>;
  private imageKeys: string[] = [];
  private upload = new AbortController();

  constructor(
    bytes: Uint8Array,
    private readonly catalog: Catalog,
    support: TextureSupport,
    private readonly onProgress: (fraction: number) => void,
  ) {
    this.scene = readScene(bytes);
    this.generation = this.scene.generation();
    this.art = this.load(support);
  }

  /** Whether it would have other images. */
  differsUnder(support: TextureSupport): boolean {
    return listOf(this.scene.texturesLength(), (index) => this.scene.textures(index)).some(
      (listed, index) => Image.keyOf(listed, support) !== this.imageKeys[index],
    );
  }

  /** Resolves to false when it was unloaded before it finished. What it shows meanwhile stays. */
  async uploadTo(sceneRenderer: SceneRenderer, support: TextureSupport): Promise<boolean> {
    this.upload.abort();
    this.upload = new AbortController();
    const { signal } = this.upload;
    const earlier = this.differsUnder(support) ? this.reload(support) : null;
    let scenery: Scenery | null = null;
    try {
      const art = await this.art;
      signal.throwIfAborted();
      scenery = sceneRenderer.build(this.scene, art);
      await sceneRenderer.warmUp(scenery, signal);
      signal.throwIfAborted();
      this.scenery?.dispose();
      this.scenery = scenery;
      earlier?.release();
      return true;
    } catch (error) {
      scenery?.dispose();
      if (signal.aborted) return false;
      throw error;
    }
  }

  unload(): void {
    this.upload.abort();
    this.scenery?.dispose();
    this.scenery = null;
  }

  dispose(): void {
    this.unload();
    this.holdings.release();
  }

  /** Gives what held the art before, which the new holdings also release. */
  private reload(support: TextureSupport): Holdings {
    const earlier = this.holdings;
    this.holdings = new Holdings();
    this.holdings.add(() => earlier.release());
    this.art = this.load(support);
    return earlier;
  }

  private load(support: TextureSupport): Promise<Art> {
    const { scene, catalog, holdings } = this;
    const takeImage = (index: number, held: Holdings): Pending =>
      catalog.takeImage(required(scene.textures(index), `texture ${index}`), support, held);
    const images = Array.from({ length: scene.texturesLength() }, (_, index) => takeImage(index, holdings));
    this.imageKeys = images.map(({ key }) => key);
    const models = listOf(scene.modelsLength(), (index) => scene.models(index)).map((listed) =>
      catalog.takeModel(listed, this.imageKeys, takeImage, holdings),
    );

    const total = images.length + models.length;
    const step = Math.ceil(total / MAX_PROGRESS_STEPS);
    let loaded = 0;
    this.onProgress(total === 0 ? 1 : 0);
    const counted = async <T>(part: Promise<T>): Promise<T> => {
      const value = await part;
      if (++loaded % step === 0 || loaded === total) this.onProgress(loaded / total);
      return value;
    };
    const art = Promise.all([
      Promise.all(models.map(counted)),
      Promise.all(images.map(({ image }) => counted(image))),
      scene.terrainsLength() > 0 ? import('../effects/terrain.ts') : null,
      scene.hasText() ? import('../text/signs.ts') : null,
    ]).then(([models, images, terrain, text]) => ({
      models,
      images,
      Ground: terrain?.Ground,
      Signs: text?.Signs,
    }));
    // A failure is reported by the upload, which may have to wait for a device.
    art.catch(() => {});
    return art;
  }
}
