import { Store } from '../common/store.ts';
import type { ModelFacts } from './answers.ts';
import type { Authoring } from './authoring.ts';
import { remembered } from './remembered.ts';
import type { Viewport } from './viewport/viewport.ts';

export interface ImportProgress {
  files: number;
  /** Of the upload. At 1 the server is reading the models. */
  fraction: number;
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
