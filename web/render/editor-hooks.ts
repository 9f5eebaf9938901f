// What an editor adds to a view that draws on its own page.

import type { Object3D, PerspectiveCamera, WebGPURenderer } from 'three/webgpu';
import type { FileSource } from './scene/files.ts';
import type { Scenery } from './scene/scenery.ts';

export interface EditorHooks {
  files: FileSource;
  /** Drawn among the scene, and hidden by it unless a material says otherwise. */
  root: Object3D;
  /** Comes before each picture. It may aim the camera anew, change the scenery, and draw to targets of its own. */
  prepare(renderer: WebGPURenderer, camera: PerspectiveCamera, scenery: Scenery): void;
  /** A picture drawn now would hold more than the last, as when shaders were slow to compile. */
  redraw(): void;
}
