// Maps that are laid on shapes in metres, however each instance is stretched.

import { attribute, materialReference, replaceDefaultUV, texture, uniform, uv, varying, vec2 } from 'three/tsl';
import {
  BufferGeometry,
  InstancedBufferAttribute,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  type Node,
  type Texture,
  Vector2,
} from 'three/webgpu';
import { Shape } from '../../generated/dw/view.ts';
import { MATRIX_FLOATS } from '../records.ts';

const AROUND = [Math.PI / 2, 0, Math.PI / 2];

/** For u and for v: how much of the shape's width, height and depth it runs over; and whether u runs all around. */
function spansAt(shape: Shape, [x = 0, y = 0]: number[]): number[] {
  if (shape === Shape.Sphere) return [...AROUND, 1, Math.PI / 8, Math.PI / 4, Math.PI / 8];
  if (Math.abs(y) > 0.999) return [1, 0, 0, 0, 0, 0, 1];
  if (shape !== Shape.Box) return [...AROUND, 1, 0, 1, 0];
  return Math.abs(x) > 0.5 ? [0, 0, 1, 0, 0, 1, 0] : [1, 0, 0, 0, 0, 1, 0];
}

export function withSpans(geometry: BufferGeometry, shape: Shape): BufferGeometry {
  const normals = geometry.getAttribute('normal');
  const spans = Array.from({ length: normals.count }, (_, at) => spansAt(shape, [normals.getX(at), normals.getY(at)]));
  // One buffer, since WebGPU has only eight.
  const both = new InterleavedBuffer(new Float32Array(spans.flat()), 7);
  const [across, down] = [new InterleavedBufferAttribute(both, 4, 0), new InterleavedBufferAttribute(both, 3, 4)];
  // three.js turns a cylinder's ends a quarter.
  if (shape === Shape.Cylinder || shape === Shape.Cone) {
    for (let at = 0; at < normals.count; at++) {
      if (across.getW(at) === 0) both.array.set([0, 0, 1, 0, 1, 0, 0], 7 * at);
    }
  }
  return geometry.setAttribute('spanU', across).setAttribute('spanV', down);
}

function tiledUV(tile: Node<'vec2'>): Node<'vec2'> {
  const size = attribute<'vec3'>('instanceSize', 'vec3');
  const across = attribute<'vec4'>('spanU', 'vec4');
  const wide = across.xyz.dot(size).div(tile.x);
  // All around, it repeats a whole number of times, and so has no seam.
  const repeats = vec2(
    across.w.greaterThan(0).select(wide.round().max(1), wide),
    attribute<'vec3'>('spanV', 'vec3').dot(size).div(tile.y),
  );
  // From the bottom left corner, so that walls of any height have their courses level.
  return varying(uv().sub(vec2(0, 1)).mul(repeats));
}

const sharedUV = tiledUV(materialReference('tile', 'vec2') as unknown as Node<'vec2'>);
const context = replaceDefaultUV(() => sharedUV);

export function tiled(material: Material & { map?: Texture | null }, metres: number, aspect: number): Material {
  const tile = new Vector2(metres, metres / aspect);
  if (material.map && material.alphaTest > 0) {
    // A shadow is drawn without the material's context, so an alpha test would cut its holes untiled.
    const maskNode = texture(material.map, tiledUV(uniform(tile))).a.greaterThan(material.alphaTest);
    Object.assign(material, { maskNode, alphaTest: 0 });
  }
  return Object.assign(material, { contextNode: context, tile });
}

/** The sizes of one batch's instances, for a shape that is tiled. */
export class InstanceSizes {
  readonly geometry: BufferGeometry;
  private readonly sizes: InstancedBufferAttribute;

  private constructor(shared: BufferGeometry, capacity: number) {
    this.sizes = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    this.geometry = new BufferGeometry().copy(shared).setAttribute('instanceSize', this.sizes);
  }

  static for(geometry: BufferGeometry | undefined, capacity: number): InstanceSizes | null {
    return geometry?.hasAttribute('spanU') ? new InstanceSizes(geometry, capacity) : null;
  }

  measure(matrices: Float32Array): void {
    for (let axis = 0; axis < (3 * matrices.length) / MATRIX_FLOATS; axis++) {
      const at = MATRIX_FLOATS * Math.floor(axis / 3) + 4 * (axis % 3);
      this.sizes.array[axis] = Math.hypot(matrices[at] ?? 0, matrices[at + 1] ?? 0, matrices[at + 2] ?? 0);
    }
    this.sizes.needsUpdate = true;
  }
}
