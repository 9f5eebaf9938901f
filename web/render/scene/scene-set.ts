import type { FromRenderer } from '../../bridge/messages.ts';
import { messageOf } from '../../common/api.ts';
import type { SceneRenderer } from '../scene-renderer.ts';
import type { ViewEvent } from '../view.ts';
import { Catalog } from './catalog.ts';
import type { FileSource } from './files.ts';
import type { TextureSupport } from './image.ts';
import { Installation } from './installation.ts';

/** The active scene and the staged one, kept in step with the engine while devices come and go. */
export class SceneSet {
  readonly catalog: Catalog;
  active: Installation | null = null;
  private staged: Installation | null = null;
  private unanswered: Installation | null = null;
  private sceneRenderer: SceneRenderer | null = null;
  private support: TextureSupport = { phone: false, compression: [] };
  private refusal: string | null = null;

  constructor(
    private readonly tellEngine: (message: FromRenderer) => void,
    private readonly emit: (event: ViewEvent) => void,
    files?: FileSource,
  ) {
    this.catalog = new Catalog((reason) => emit({ type: 'warning', reason }), files);
  }

  stage(scene: Uint8Array): void {
    // Taken before the old one is dropped, so that the models they share stay loaded.
    const installation = this.install(scene);
    this.discard();
    this.staged = this.unanswered = installation;
    if (this.refusal === null) void this.upload(installation);
    else this.reject(installation, this.refusal);
  }

  discard(): void {
    this.staged?.dispose();
    this.staged = this.unanswered = null;
  }

  activate(generation: bigint): void {
    if (this.staged?.generation === generation) {
      this.replaceActive(this.staged);
      this.staged = null;
    } else if (this.active?.generation !== generation) {
      this.tellEngine({ type: 'baseline' });
    }
  }

  reinstall(scene: Uint8Array): void {
    const installation = this.install(scene);
    this.replaceActive(installation);
    void this.upload(installation);
  }

  /** The active scene comes back through `reinstall`; the engine knows nothing more about the staged one than we do. */
  attach(sceneRenderer: SceneRenderer, support: TextureSupport): void {
    this.sceneRenderer = sceneRenderer;
    this.support = support;
    if (this.staged) void this.upload(this.staged);
    if (this.active) this.tellEngine({ type: 'baseline' });
  }

  setPhone(phone: boolean): void {
    if (phone === this.support.phone) return;
    this.support = { ...this.support, phone };
    for (const installation of [this.active, this.staged]) {
      if (installation?.differsUnder(this.support)) void this.upload(installation);
    }
  }

  detach(): void {
    this.sceneRenderer = null;
    this.active?.unload();
    this.staged?.unload();
  }

  /** From now on every scene is refused at once, so that a revision does not wait for a view that has failed. */
  refuseAll(reason: string): void {
    this.refusal = reason;
    if (this.staged) this.reject(this.staged, reason);
    this.replaceActive(null);
  }

  private install(scene: Uint8Array): Installation {
    return new Installation(scene, this.catalog, this.support, (fraction) => this.emit({ type: 'progress', fraction }));
  }

  private replaceActive(installation: Installation | null): void {
    this.active?.dispose();
    this.active = installation;
  }

  private async upload(installation: Installation): Promise<void> {
    try {
      if (this.sceneRenderer && (await installation.uploadTo(this.sceneRenderer, this.support)))
        this.answer(installation, null);
    } catch (error) {
      if (installation === this.staged) this.reject(installation, messageOf(error));
      else this.emit({ type: 'failed', reason: `The scene could not be restored: ${messageOf(error)}.` });
    }
  }

  private reject(installation: Installation, reason: string): void {
    this.answer(installation, reason);
    this.discard();
  }

  private answer(installation: Installation, error: string | null): void {
    if (installation !== this.unanswered) return;
    this.unanswered = null;
    this.tellEngine({ type: 'staged', generation: installation.generation, error });
  }
}
