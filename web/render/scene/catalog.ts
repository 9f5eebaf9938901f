import { messageOf } from '../../common/api.ts';
import type { Model as ListedModel, Texture as ListedTexture } from '../../generated/dw/view.ts';
import { Holdings, Pool } from '../device/pool.ts';
import { type AssetFile, Downloader, type FileSource, nameOf, RELEASED } from './files.ts';
import { decodeImage, Image, type TextureSupport, versionFor } from './image.ts';
import { type Model, parseModel } from './model.ts';

/** An image on its way. Equal keys are equal images. */
export interface Pending {
  key: string;
  image: Promise<Image>;
}

interface Entry<T> {
  loaded: Promise<T>;
  dispose(): void;
}

/** `load` takes what it needs into the holdings, which last as long as the entry. */
function entryOf<T extends { dispose(): void }>(
  file: AssetFile,
  load: (signal: AbortSignal, holdings: Holdings) => Promise<T>,
): Entry<T> {
  const unwanted = new AbortController();
  const holdings = new Holdings();
  const loaded = load(unwanted.signal, holdings).catch((error: unknown) => {
    throw new Error(`${nameOf(file)} did not load: ${messageOf(error)}`);
  });
  const settled = loaded.catch(() => null);
  return {
    loaded,
    dispose: () => {
      unwanted.abort();
      void settled.then((value) => {
        value?.dispose();
        holdings.release();
      });
    },
  };
}

/** The models and images that some scene holds, by hash. It outlives a device, so recovery downloads nothing. */
export class Catalog {
  private readonly models = new Pool<Entry<Model>>();
  private readonly images = new Pool<Entry<Image>>();
  private readonly downloader: Downloader;

  /** `warn` hears of what a scene is drawn without. */
  constructor(
    private readonly warn: (reason: string) => void,
    source: FileSource = RELEASED,
  ) {
    this.downloader = new Downloader(source);
  }

  get size(): number {
    return this.models.size;
  }

  takeImage(listed: ListedTexture, support: TextureSupport, holdings: Holdings): Pending {
    const version = versionFor(listed, support);
    const file = { kind: listed.kind() ?? '', asset: listed.asset() ?? '', file: String(version.file) };
    const key = Image.keyOf(listed, support);
    const load = async (signal: AbortSignal): Promise<Image> => {
      const bytes = await this.downloader.fetch(file, signal);
      const texture = await decodeImage(bytes, version, support).catch(() => null);
      // A model knows a better name for it.
      if (!texture && file.kind !== 'model') this.warn(`${nameOf(file)} could not be decoded, so it is left out`);
      return new Image(key, texture, listed.hasAlpha(), version.width / version.height);
    };
    return { key, image: this.images.take(key, holdings, () => entryOf(file, load)).loaded };
  }

  /** `takeImage` is to take one of the scene's. */
  takeModel(
    listed: ListedModel,
    keys: string[],
    takeImage: (index: number, holdings: Holdings) => Pending,
    holdings: Holdings,
  ): Promise<Model> {
    const file = { kind: 'model', asset: listed.asset() ?? '', file: listed.file() ?? '' };
    const indices = [...(listed.texturesArray() ?? [])];
    const load = async (signal: AbortSignal, held: Holdings): Promise<Model> => {
      const images = Promise.all(indices.map((index) => takeImage(index, held).image));
      const [bytes, loaded] = await Promise.all([this.downloader.fetch(file, signal), images]);
      return parseModel(nameOf(file), bytes, loaded, this.warn);
    };
    const key = [file.file, ...indices.map((index) => keys[index])].join();
    return this.models.take(key, holdings, () => entryOf(file, load)).loaded;
  }
}
