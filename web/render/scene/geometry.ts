// What a glTF primitive's vertices need before they can be drawn instanced.

import {
  BufferAttribute,
  BufferGeometry,
  type InterleavedBufferAttribute,
  Line,
  LineLoop,
  LineSegments,
  type Mesh,
  type Object3D,
  Points,
} from 'three/webgpu';

const topologies = new WeakMap<BufferGeometry, { isPoints: true } | { isLineSegments: true }>();

/** three.js instances only meshes, but draws any object as points or lines if it says that it is. */
export function adoptTopology(mesh: Mesh): void {
  const topology = topologies.get(mesh.geometry);
  if (topology) Object.assign(mesh, topology, { castShadow: false });
}

/** WebGPU has no loops, so strips and loops alike become separate lines. */
function separateLines(geometry: BufferGeometry, closed: boolean): void {
  const { index } = geometry;
  const count = index?.count ?? geometry.getAttribute('position').count;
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
function isWhole(name: string, { array, normalized }: Attribute): boolean {
  return name !== 'skinIndex' && !normalized && !(array instanceof Float32Array);
}

/**
 * `loaded` is what GLTFLoader made of a primitive; its own geometry, which others may share, is left as it is. Nothing
 * animates morph targets, so their weights are applied here, once. Bounds are measured anew, not taken from the file.
 */
export function drawableGeometry(loaded: Object3D & { geometry: BufferGeometry }, weights: number[]): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(loaded.geometry.index);
  const morphs: Record<string, Attribute[] | undefined> = weights.some(Boolean) ? loaded.geometry.morphAttributes : {};
  for (const [name, stored] of Object.entries(loaded.geometry.attributes)) {
    geometry.setAttribute(name, morphs[name] || isWhole(name, stored) ? sum(stored, morphs[name], weights) : stored);
  }
  if (loaded instanceof Points) topologies.set(geometry, { isPoints: true });
  if (loaded instanceof Line) topologies.set(geometry, { isLineSegments: true });
  if (loaded instanceof Line && !(loaded instanceof LineSegments)) separateLines(geometry, loaded instanceof LineLoop);
  return geometry;
}
