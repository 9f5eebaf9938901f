// Maps that are laid on shapes in metres, however each instance is stretched.

import { attribute, materialReference, replaceDefaultUV, uv, varying, vec2 } from 'three/tsl';
import {
  type BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  type Node,
  Vector2,
} from 'three/webgpu';
import { Shape } from '../../generated/dw/view.ts';
import { instanceExtra } from './instance.ts';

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
  const size = instanceExtra.yzw;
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

export function tiled(material: Material, metres: number, aspect: number): Material {
  return Object.assign(material, { contextNode: context, tile: new Vector2(metres, metres / aspect) });
}
