import { Color, InstancedBufferAttribute, InstancedMesh, MeshStandardMaterial } from 'three/webgpu';
import type { Holdings } from '../device/pool.ts';
import { MATRIX_FLOATS } from '../records.ts';
import type { Piece } from './model.ts';
import { finishMaterial } from './model-materials.ts';
import { InstanceSizes } from './tiling.ts';

/** A mirror reverses the bitangent that three.js derives from stored tangents, which would turn bumps into dents. */
export function forMirror(piece: Piece, holdings: Holdings): Piece {
  const { geometry, material } = piece;
  if (!geometry.hasAttribute('tangent') || !(material instanceof MeshStandardMaterial)) return piece;
  const reversed = holdings.own(finishMaterial(material.clone()));
  reversed.normalScale.y *= -1;
  return { geometry, material: reversed };
}

const color = new Color();

/** The instances of one geometry: a draw for each of its pieces, over one buffer of matrices. */
export class InstanceBatch {
  readonly meshes: InstancedMesh[];
  readonly tints: InstancedBufferAttribute | null;
  private readonly matrices: InstancedBufferAttribute;
  readonly sizes: InstanceSizes | null;
  private fixed: Float32Array | null = null;

  constructor(
    pieces: Piece[],
    private readonly capacity: number,
    private readonly mirrored: boolean,
    tinted: boolean,
  ) {
    this.tints = tinted ? new InstancedBufferAttribute(new Float32Array(capacity * 3).fill(1), 3) : null;
    this.matrices = new InstancedBufferAttribute(
      new Float32Array(Math.max(capacity, 1) * MATRIX_FLOATS),
      MATRIX_FLOATS,
    );
    this.sizes = InstanceSizes.for(pieces[0]?.geometry, capacity);
    this.meshes = pieces.map(({ geometry, material }) => {
      const mesh = new InstancedMesh(this.sizes?.geometry ?? geometry, material, 0);
      mesh.instanceMatrix = this.matrices;
      mesh.instanceColor = this.tints;
      mesh.count = 1;
      // three.js takes the winding from the mesh's own matrix, so the mirror goes there and `place` takes it back.
      mesh.scale.x = mirrored ? -1 : 1;
      return mesh;
    });
  }

  /** For instances that stay put, which three.js culls as a whole. It uploads nothing if they are as they were. */
  fix(matrices: Float32Array): void {
    if (this.fixed?.length === matrices.length && this.fixed.every((value, index) => value === matrices[index])) return;
    this.place(matrices);
    this.fixed = matrices.slice();
    for (const mesh of this.meshes) mesh.computeBoundingSphere();
  }

  /** Each is 0xRRGGBB. */
  tint(colors: Uint32Array): void {
    if (!this.tints || colors.length === 0) return;
    for (const [index, hex] of colors.entries()) color.setHex(hex).toArray(this.tints.array, index * 3);
    this.tints.needsUpdate = true;
  }

  place(matrices: Float32Array): void {
    this.fixed = null;
    const count = matrices.length / MATRIX_FLOATS;
    if (count > this.capacity) throw new Error(`a batch of ${this.capacity} instances was given ${count}`);
    for (const mesh of this.meshes) Object.assign(mesh, { count, visible: count > 0 });
    if (count === 0) return;
    this.sizes?.measure(matrices);
    const { array } = this.matrices;
    array.set(matrices);
    if (this.mirrored) for (let x = 0; x < matrices.length; x += 4) array[x] = -(matrices[x] ?? 0);
    this.matrices.clearUpdateRanges();
    this.matrices.addUpdateRange(0, matrices.length);
    this.matrices.needsUpdate = true;
  }
}
