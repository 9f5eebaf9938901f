import { Group, type PerspectiveCamera, type WebGPURenderer } from 'three/webgpu';
import type { Picture, Relief } from '../../bridge/editor/messages.ts';
import type { EditorHooks } from '../../render/editor-hooks.ts';
import type { FileSource } from '../../render/scene/files.ts';
import type { Scenery } from '../../render/scene/scenery.ts';
import type { Camera } from './camera.ts';
import type { Gizmo } from './gizmo.ts';
import { Grid } from './grid.ts';
import { Lines } from './lines.ts';
import { Outline } from './outline.ts';

/** All that the atelier draws among the place, and players never see. */
export class Scaffolding implements EditorHooks {
  readonly root = new Group();
  readonly #grid = new Grid();
  readonly #overlays = new Lines();
  readonly #guides = new Lines();
  readonly #outline = new Outline();
  /** Each scenery's own fog, and the relief that it last took. */
  readonly #known = new WeakMap<Scenery, { fogNear: number; fogFar: number; relief?: Relief }>();
  #relief: Relief | undefined;

  constructor(
    private readonly camera: Camera,
    private readonly gizmo: Gizmo,
    readonly files: FileSource,
    readonly redraw: () => void,
  ) {
    this.root.add(this.#grid, this.#overlays, this.#guides, this.#outline, gizmo.root);
  }

  show({ overlays, guides, silhouette, relief, pivot }: Picture): void {
    this.#overlays.show(overlays);
    this.#guides.show(guides);
    this.#outline.show(silhouette);
    this.gizmo.show(pivot);
    this.#relief = relief;
  }

  prepare(renderer: WebGPURenderer, camera: PerspectiveCamera, scenery: Scenery): void {
    // The frame's camera is older than this one.
    const { eye, distance, size } = this.camera;
    camera.position.copy(eye.position);
    camera.quaternion.copy(eye.quaternion);
    Object.assign(camera, { near: eye.near, far: eye.far }).updateProjectionMatrix();
    camera.updateMatrixWorld();

    this.#adjust(scenery, distance);
    this.#grid.follow(eye.position, distance);
    this.#outline.drawMask(renderer, camera, size);
  }

  #adjust(scenery: Scenery, distance: number): void {
    const { environment } = scenery;
    const known = this.#known.get(scenery) ?? { fogNear: environment.fogNear, fogFar: environment.fogFar };
    // Fog begins behind the focus, or a place seen whole would be lost in it.
    const setBack = Math.max(distance - known.fogNear, 0);
    Object.assign(environment, { fogNear: known.fogNear + setBack, fogFar: known.fogFar + 2 * setBack });
    const relief = this.#relief;
    if (relief && known.relief !== relief) scenery.reshapeTerrain(relief.key, relief.heights, relief.texels);
    this.#known.set(scenery, { ...known, relief });
  }
}
