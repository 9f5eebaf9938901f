// What a glTF primitive's vertices need before they can be drawn instanced.

import {
  BufferAttribute,
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Line,
  LineLoop,
  LineSegments,
  type Mesh,
  type Object3D,
  Points,
} from 'three/webgpu';
import type { Range } from '../encoder/encoder.ts';

const topologies = new WeakMap<BufferGeometry, { isPoints: true } | { isLineSegments: true }>();

/** three.js draws any object as points or lines if it says that it is. Says whether this one is. */
export function adoptTopology(mesh: Mesh): boolean {
  Object.assign(mesh, topologies.get(mesh.geometry));
  return topologies.has(mesh.geometry);
}

function cornersOf(geometry: BufferGeometry): number {
  return geometry.index?.count ?? geometry.getAttribute('position').count;
}

const levels = new WeakMap<BufferGeometry, Range[]>();

/** Its levels of detail lie one after another, each with so many indices. */
export function withLevels(geometry: BufferGeometry, counts: number[]): BufferGeometry {
  let end = 0;
  levels.set(
    geometry,
    counts.map((count) => {
      end += count;
      return { start: end - count, count };
    }),
  );
  return geometry;
}

export function levelsOf(geometry: BufferGeometry): Range[] {
  return levels.get(geometry) ?? [{ start: 0, count: cornersOf(geometry) }];
}

/** The coarser levels of a primitive, as the importer has written them. */
export interface Coarser {
  indices: ArrayLike<number>;
  counts: number[];
}

function addLevels(geometry: BufferGeometry, { indices, counts }: Coarser): void {
  const own = cornersOf(geometry) - (cornersOf(geometry) % 3);
  const all = new (geometry.getAttribute('position').count < 0xffff ? Uint16Array : Uint32Array)(own + indices.length);
  if (geometry.index) all.set(geometry.index.array.subarray(0, own));
  else for (let corner = 0; corner < own; corner++) all[corner] = corner;
  all.set(indices, own);
  withLevels(geometry.setIndex(new BufferAttribute(all, 1)), [own, ...counts]);
}

/** WebGPU has no loops, so strips and loops alike become separate lines. */
function separateLines(geometry: BufferGeometry, closed: boolean): void {
  const { index } = geometry;
  const count = cornersOf(geometry);
  const ends = new Uint32Array(2 * Math.max(closed ? count : count - 1, 0));
  for (let end = 0; end < ends.length; end++) {
    const corner = ((end + 1) >> 1) % count;
    ends[end] = index ? index.getX(corner) : corner;
  }
  geometry.setIndex(new BufferAttribute(ends, 1));
}

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** `base` as floats, plus each target times its weight. */
function sum(base: Attribute, targets: Attribute[] = [], weights: number[] = []): BufferAttribute {
  const { count, itemSize } = base;
  const floats = new Float32Array(count * itemSize);
  const add = (term: Attribute, weight: number): void => {
    for (let lane = 0; lane < Math.min(itemSize, term.itemSize); lane++) {
      for (let vertex = 0, at = lane; vertex < count; vertex++, at += itemSize) {
        floats[at] = (floats[at] ?? 0) + weight * term.getComponent(vertex, lane);
      }
    }
  };
  add(base, 1);
  for (const [index, target] of targets.entries()) if (weights[index]) add(target, weights[index]);
  return new BufferAttribute(floats, itemSize);
}

/** Quantized positions and texture coordinates may be whole numbers, which a shader would be given as integers. */
function isWhole({ array, normalized }: Attribute): boolean {
  return !normalized && !(array instanceof Float32Array);
}

/** As GLTFLoader names them. */
const INFLUENCE_SETS = [
  ['skinIndex', 'skinWeight'],
  ...[1, 2, 3].map((set) => [`joints_${set}`, `weights_${set}`]),
] as [string, string][];
const DRAWN = /^(position|normal|tangent|color|uv[123]?)$/;

/** Gives each set of four joints as `jointsN` and `weightsN`, in one buffer, since WebGPU has only eight. */
function addInfluences(geometry: BufferGeometry, stored: Record<string, Attribute | undefined>): void {
  const sets: [Attribute, Attribute][] = [];
  for (const [joints, weights] of INFLUENCE_SETS) {
    if (!stored[joints] || !stored[weights]) break;
    sets.push([stored[joints], stored[weights]]);
  }
  const count = sets[0]?.[0].count ?? 0;
  const buffer = new InterleavedBuffer(new Float32Array(count * 8 * sets.length), 8 * sets.length);
  for (let vertex = 0; vertex < count; vertex++) {
    let total = 0;
    for (const [, weights] of sets)
      for (let lane = 0; lane < 4; lane++) total += Math.max(weights.getComponent(vertex, lane), 0);
    let at = vertex * buffer.stride;
    for (const [joints, weights] of sets) {
      for (let lane = 0; lane < 4; lane++) {
        buffer.array[at + lane] = joints.getComponent(vertex, lane);
        buffer.array[at + 4 + lane] = total > 0 ? Math.max(weights.getComponent(vertex, lane), 0) / total : 0;
      }
      at += 8;
    }
    // A vertex without weights follows its first joint.
    if (total === 0) buffer.array[vertex * buffer.stride + 4] = 1;
  }
  for (const set of sets.keys()) {
    geometry.setAttribute(`joints${set}`, new InterleavedBufferAttribute(buffer, 4, 8 * set));
    geometry.setAttribute(`weights${set}`, new InterleavedBufferAttribute(buffer, 4, 8 * set + 4));
  }
}

export function influenceSetsOf(geometry: BufferGeometry): number {
  return INFLUENCE_SETS.filter((_, set) => geometry.hasAttribute(`joints${set}`)).length;
}

type MorphTargets = Record<string, Attribute[] | undefined>;
const morphTargets = new WeakMap<BufferGeometry, MorphTargets>();

/** Offsets, by the attribute that they move. three.js is not told of them, or it would move the mesh itself. */
export function morphTargetsOf(geometry: BufferGeometry): MorphTargets {
  return morphTargets.get(geometry) ?? {};
}

/**
 * `loaded` is what GLTFLoader made of a primitive; its own geometry, which others may share, is left as it is. Its
 * default morph weights are applied here, once. Bounds are measured anew, not taken from the file.
 */
export function drawableGeometry(
  loaded: Object3D & { geometry: BufferGeometry },
  weights: number[],
  coarser: Coarser | null,
): BufferGeometry {
  const { index, attributes, morphAttributes } = loaded.geometry;
  const geometry = new BufferGeometry().setIndex(index);
  const morphs: MorphTargets = weights.some(Boolean) ? morphAttributes : {};
  for (const [name, stored] of Object.entries(attributes)) {
    if (DRAWN.test(name))
      geometry.setAttribute(name, morphs[name] || isWhole(stored) ? sum(stored, morphs[name], weights) : stored);
  }
  addInfluences(geometry, attributes);
  if (coarser) addLevels(geometry, coarser);
  morphTargets.set(geometry, morphAttributes);
  if (loaded instanceof Points) topologies.set(geometry, { isPoints: true });
  if (loaded instanceof Line) topologies.set(geometry, { isLineSegments: true });
  if (loaded instanceof Line && !(loaded instanceof LineSegments)) separateLines(geometry, loaded instanceof LineLoop);
  return geometry;
}
