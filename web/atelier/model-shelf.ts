import { Store } from '../common/store.ts';
import type { ModelFacts } from './answers.ts';
import type { Authoring } from './authoring.ts';
import type { Viewport } from './viewport/viewport.ts';

/** Twice what a world can name. */
const MAX_REMEMBERED = 2048;

export interface ImportProgress {
  files: number;
  /** Of the upload. At 1 the server is reading the models. */
  fraction: number;
}

/** A failure is forgotten, so that it is tried again. */
function remembered<T>(cache: Map<string, Promise<T>>, key: string, load: () => Promise<T>): Promise<T> {
  const known = cache.get(key);
  if (known) return known;
  const loading = load();
  loading.catch(() => cache.delete(key));
  cache.set(key, loading);
  if (cache.size > MAX_REMEMBERED) cache.delete(cache.keys().next().value ?? key);
  return loading;
}

/** What the atelier knows of models beyond the draft: their facts and pictures by hash, and the import under way. */
export class ModelShelf {
  readonly progress = new Store<ImportProgress | null>(null);
  /** Of the last import. */
  readonly refusals = new Store<string[]>([]);
  readonly #authoring: Authoring;
  readonly #facts = new Map<string, Promise<ModelFacts>>();
  readonly #thumbnails = new Map<string, Promise<Blob>>();

  constructor(authoring: Authoring) {
    this.#authoring = authoring;
  }

  facts(sha256: string): Promise<ModelFacts> {
    return remembered(this.#facts, sha256, () => this.#authoring.facts(sha256));
  }

  thumbnail(sha256: string, viewport: Viewport): Promise<Blob> {
    return remembered(this.#thumbnails, sha256, () => viewport.thumbnail(sha256));
  }
}
