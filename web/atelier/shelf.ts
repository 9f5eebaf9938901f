import { Store } from '../common/store.ts';
import type { AssetFacts, FactsByKind } from './answers.ts';
import type { Authoring } from './authoring.ts';
import { remembered } from './remembered.ts';
import type { Viewport } from './viewport/viewport.ts';
import type { ArtKind } from './world/world.ts';

export interface ImportProgress {
  files: number;
  /** Of the upload. At 1 the server is reading the files. */
  fraction: number;
}

/** What the atelier knows of assets beyond the draft: their facts and pictures by hash, and the import under way. */
export class Shelf {
  readonly progress = new Store<ImportProgress | null>(null);
  /** Of the last import. */
  readonly refusals = new Store<string[]>([]);
  readonly warnings = new Store<string[]>([]);
  readonly #authoring: Authoring;
  readonly #facts = new Map<string, Promise<AssetFacts>>();
  readonly #thumbnails = new Map<string, Promise<Blob>>();

  constructor(authoring: Authoring) {
    this.#authoring = authoring;
  }

  facts<Kind extends ArtKind>(kind: Kind, sha256: string): Promise<FactsByKind[Kind]> {
    const facts = remembered(this.#facts, kind + sha256, () => this.#authoring.facts(kind, sha256));
    return facts as Promise<FactsByKind[Kind]>;
  }

  thumbnail(kind: ArtKind, sha256: string, viewport: Viewport): Promise<Blob> {
    return remembered(this.#thumbnails, kind + sha256, () => viewport.thumbnail(kind, sha256));
  }
}
