// Issues instanced draws with what three.js has compiled and bound for a mesh. Its own way there costs ten times as
// much for each draw, and has no first instance.

import { InstancedInterleavedBuffer } from 'three/webgpu';
import type { RenderContext, RenderObject } from './backend.ts';

export const INSTANCE_FLOATS = 16;

/** Tells three.js the layout of instances. A draw reads the encoder's own buffer in its place. */
export const INSTANCES = new InstancedInterleavedBuffer(new Float32Array(INSTANCE_FLOATS), INSTANCE_FLOATS);

/** Indices, or vertices of a geometry that has none. */
export interface Range {
  start: number;
  count: number;
}

export interface Recording {
  /** False once three.js has let go of something in it. */
  isWhole(): boolean;
  draw(range: Range, firstInstance: number, instances: number): void;
}

export interface Encoder {
  /** The instances of all draws until the next call. */
  upload(instances: Float32Array): void;
  /** It lasts until the mesh gets other textures, or is drawn to another kind of target. */
  record(renderObject: RenderObject): Recording;
  /** For the rest of the pass. */
  setViewport(context: RenderContext, x: number, size: number): void;
}
