import { Group, type Material, type Mesh } from 'three/webgpu';
import { type Batch, type EnvironmentT, type Frame, type Rig, type Scene, Shape } from '../generated/dw/view.ts';
import { forMirror, InstanceBatch } from './batch.ts';
import { MAX_LAMPS } from './lamps.ts';
import type { Model, Piece } from './model.ts';
import type { Palette, PaletteMesh } from './palette.ts';
import { Holdings } from './pool.ts';
import type { Primitives } from './primitives.ts';
import { listOf, MATRIX_FLOATS } from './records.ts';
import { required } from './support.ts';

export interface Supplies {
  /** In the order of the scene's catalog. */
  models: Model[];
  primitives: Primitives;
  palette: Palette;
}

interface RigDraws {
  paletteSize: number;
  parts: { mesh: PaletteMesh; offset: number }[];
}

/** A Scene as three.js objects. Their number depends on the scene alone, never on how many instances a frame shows. */
export class Scenery {
  readonly root = new Group();
  readonly environment: EnvironmentT;
  readonly shadowRadius: number;
  private readonly holdings = new Holdings();
  private readonly fixed: InstanceBatch[];
  private readonly moving: InstanceBatch[];
  private readonly rigs: RigDraws[];
  private shown = false;

  constructor(
    scene: Scene,
    private readonly supplies: Supplies,
  ) {
    if (scene.lightCapacity() > MAX_LAMPS)
      throw new Error(`${scene.lightCapacity()} lights are more than ${MAX_LAMPS}`);
    this.environment = required(scene.environment(), 'the environment').unpack();
    this.shadowRadius = scene.shadowRadius();
    try {
      this.fixed = listOf(scene.fixedLength(), (i) => scene.fixed(i)).map((batch) => this.addFixed(batch));
      this.moving = listOf(scene.movingLength(), (i) => scene.moving(i)).map((batch) =>
        this.addBatch(batch, batch.capacity()),
      );
      this.rigs = listOf(scene.rigsLength(), (i) => scene.rigs(i)).map((rig) => this.addRig(rig));
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  show(frame: Frame): void {
    if (!this.shown) {
      // Not sooner, or warming up would skip what is out of sight. The engine culls all that moves.
      for (const mesh of this.fixed.flatMap((batch) => batch.meshes)) mesh.frustumCulled = true;
      this.shown = true;
    }
    this.placeMoving(frame);
    this.placeRigs(frame);
  }

  dispose(): void {
    this.holdings.release();
  }

  private placeMoving(frame: Frame): void {
    const matrices = required(frame.movingMatricesArray(), 'the moving matrices');
    let start = 0;
    for (const [index, batch] of this.moving.entries()) {
      const end = start + (frame.movingCounts(index) ?? 0) * MATRIX_FLOATS;
      batch.place(matrices.subarray(start, end));
      start = end;
    }
  }

  private placeRigs(frame: Frame): void {
    let firstMatrix = 0;
    let firstTint = 0;
    for (const [index, { parts, paletteSize }] of this.rigs.entries()) {
      const count = frame.rigCounts(index) ?? 0;
      for (const { mesh, offset } of parts) {
        mesh.layout.set(firstMatrix + offset, paletteSize, firstTint, 0);
        mesh.count = count;
        mesh.visible = count > 0;
      }
      firstMatrix += count * paletteSize;
      firstTint += count;
    }
  }

  private modelPieces(model: number, node: number): Piece[] {
    return required(this.supplies.models[model], `the catalog's model ${model}`).pieces(node);
  }

  private addFixed(description: Batch): InstanceBatch {
    const matrices = description.matricesArray() ?? new Float32Array();
    const batch = this.addBatch(description, matrices.length / MATRIX_FLOATS);
    batch.place(matrices);
    for (const mesh of batch.meshes) mesh.computeBoundingSphere();
    return batch;
  }

  private addBatch(description: Batch, capacity: number): InstanceBatch {
    const shape = description.shape();
    const pieces =
      shape === Shape.Model
        ? this.modelPieces(description.model(), description.node())
        : [this.supplies.primitives.take(shape, required(description.surface(), 'a surface').unpack(), this.holdings)];
    const mirrored = description.mirrored();
    const looks = mirrored ? pieces.map((piece) => forMirror(piece, this.holdings)) : pieces;
    const batch = new InstanceBatch(looks, capacity, mirrored);
    for (const mesh of batch.meshes) this.addMesh(mesh);
    return batch;
  }

  private addRig(rig: Rig): RigDraws {
    const coat = rig.tintedMaterial();
    const parts = listOf(rig.partsLength(), (i) => rig.parts(i)).flatMap((part) =>
      this.modelPieces(rig.model(), part.node()).map((piece) => {
        const { geometry, material } = piece;
        const skinned = part.skinned() && geometry.hasAttribute('skinIndex') && geometry.hasAttribute('skinWeight');
        const mesh = this.supplies.palette.createMesh(piece, skinned, !!coat && material.name === coat, this.holdings);
        this.addMesh(mesh);
        return { mesh, offset: part.offset() };
      }),
    );
    return { paletteSize: rig.paletteSize(), parts };
  }

  private addMesh(mesh: Mesh): void {
    mesh.castShadow = !(mesh.material as Material).transparent;
    mesh.receiveShadow = true;
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.updateMatrix();
    this.root.add(this.holdings.own(mesh));
  }
}
