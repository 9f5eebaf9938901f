import { Group, type Material, type Mesh, type Object3D } from 'three/webgpu';
import { type Batch, type EnvironmentT, type Frame, type Rig, type Scene, Shape } from '../../generated/dw/view.ts';
import { type AssemblyPool, Holdings } from '../device/pool.ts';
import { required } from '../device/support.ts';
import { MAX_LAMPS } from '../effects/lamps.ts';
import { PARTICLE_FLOATS, ParticleMesh } from '../effects/particles.ts';
import type { TerrainMesh } from '../effects/terrain.ts';
import { listOf, MATRIX_FLOATS } from '../records.ts';
import type { Signs } from '../text/signs.ts';
import { forMirror, InstanceBatch } from './batch.ts';
import { adoptTopology } from './geometry.ts';
import type { Image } from './image.ts';
import type { Model, Piece } from './model.ts';
import type { Palette, PaletteMesh } from './palette.ts';
import type { Primitives } from './primitives.ts';

const MIN_CAPACITY = 16;

/** What has been downloaded for a scene. */
export interface Art {
  /** In the orders of the scene's lists. */
  models: Model[];
  images: Image[];
  /** Only if it needs them. */
  TerrainMesh?: typeof TerrainMesh;
  Signs?: typeof Signs;
}

export interface Supplies extends Art {
  primitives: Primitives;
  palette: Palette;
  batches: AssemblyPool<InstanceBatch>;
  rigMeshes: AssemblyPool<PaletteMesh>;
  /** Of terrains, particles and signs. */
  effects: AssemblyPool<Object3D>;
}

interface RigDraws {
  paletteSize: number;
  parts: { mesh: PaletteMesh; offset: number; weights: number }[];
}

function keyOf({ geometry, material }: Piece): string {
  return `${geometry.uuid} ${material.uuid}`;
}

/**
 * A Scene as three.js objects. Their number depends on the scene alone, never on how many instances a frame shows.
 * It shares them with the scene before it wherever the looks are the same, so an edit uploads only what it changed.
 */
export class Scenery {
  readonly root = new Group();
  readonly environment: EnvironmentT;
  readonly shadowRadius: number;
  readonly images: Image[];
  private readonly holdings = new Holdings();
  private readonly fixed: InstanceBatch[];
  private readonly moving: InstanceBatch[];
  private readonly rigs: RigDraws[];
  private readonly terrains: TerrainMesh[];
  private readonly sprites: ParticleMesh[];
  private readonly signs: Signs | null;
  /** Of each fixed batch, until the first frame: the scene before this one may still be drawing the batch. */
  private unplaced: Float32Array[] | null = [];

  constructor(
    private readonly scene: Scene,
    private readonly supplies: Supplies,
  ) {
    if (scene.lightCapacity() > MAX_LAMPS)
      throw new Error(`${scene.lightCapacity()} lights are more than ${MAX_LAMPS}`);
    this.environment = required(scene.environment(), 'the environment').unpack();
    this.shadowRadius = scene.shadowRadius();
    this.images = supplies.images;
    try {
      this.fixed = listOf(scene.fixedLength(), (i) => scene.fixed(i)).map((batch) => this.addFixed(batch));
      this.moving = listOf(scene.movingLength(), (i) => scene.moving(i)).map((batch) =>
        this.addBatch(batch, batch.capacity(), 'moving'),
      );
      this.rigs = listOf(scene.rigsLength(), (i) => scene.rigs(i)).map((rig, index) => this.addRig(rig, index));
      this.terrains = listOf(scene.terrainsLength(), (i) => scene.terrains(i)).map((terrain, index) => {
        const Ground = required(supplies.TerrainMesh, "the terrain's code");
        const key = `terrain ${index} ${Ground.keyOf(terrain, this.images)}`;
        return this.addEffect(key, (parts) => new Ground(terrain, this.images, parts));
      });
      this.sprites = [...(scene.spritesArray() ?? [])].map((texture, index) => {
        const image = this.images[texture];
        return this.addEffect(
          `sprite ${index} ${image?.key}`,
          (parts) => new ParticleMesh(image?.texture('color') ?? null, parts),
        );
      });
      const { Signs } = supplies;
      this.signs = Signs ? this.addEffect('signs', (parts) => parts.own(new Signs())) : null;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Says whether all of the frame is shown. With `patient` it is, however long that takes. */
  show(frame: Frame, patient: boolean): boolean {
    if (this.unplaced) this.placeFixed(this.unplaced);
    this.placeMoving(frame);
    this.placeRigs(frame);
    this.placeParticles(frame);
    for (const [index, terrain] of this.terrains.entries()) {
      terrain.adopt(required(this.scene.terrains(index), 'a terrain'));
      terrain.show(required(frame.terrains(index), "a terrain's patches"));
    }
    return this.signs?.show(frame, patient) ?? true;
  }

  /** For an editor, while a creator sculpts the terrain that has this key. */
  reshapeTerrain(key: string, heights: Float32Array, texels: Uint8Array): void {
    for (const [index, terrain] of this.terrains.entries()) {
      terrain.adopt(required(this.scene.terrains(index), 'a terrain'));
      if (terrain.key === key) terrain.reshape(heights, texels);
    }
  }

  /** For an editor, while a creator drags. */
  moveFixed(index: number, matrices: Float32Array): void {
    if (this.unplaced) this.unplaced[index] = matrices;
    else required(this.fixed[index], `fixed batch ${index}`).fix(matrices);
  }

  dispose(): void {
    this.holdings.release();
  }

  private placeFixed(matrices: Float32Array[]): void {
    for (const [index, batch] of this.fixed.entries()) {
      batch.fix(required(matrices[index], `fixed batch ${index}`));
      // Not sooner, or warming up would skip what is out of sight. The engine culls all that moves.
      for (const mesh of batch.meshes) mesh.frustumCulled = true;
    }
    this.unplaced = null;
  }

  private placeMoving(frame: Frame): void {
    const matrices = required(frame.movingMatricesArray(), 'the moving matrices');
    const tints = frame.movingTintsArray() ?? new Uint32Array();
    let first = 0;
    let firstTint = 0;
    for (const [index, batch] of this.moving.entries()) {
      const count = frame.movingCounts(index) ?? 0;
      batch.place(matrices.subarray(first * MATRIX_FLOATS, (first + count) * MATRIX_FLOATS));
      first += count;
      if (!batch.tints) continue;
      batch.tint(tints.subarray(firstTint, firstTint + count));
      firstTint += count;
    }
  }

  private placeRigs(frame: Frame): void {
    let firstMatrix = 0;
    let firstTint = 0;
    for (const [index, { parts, paletteSize }] of this.rigs.entries()) {
      const count = frame.rigCounts(index) ?? 0;
      for (const { mesh, offset, weights } of parts) {
        mesh.layout.set(firstMatrix + offset, paletteSize, firstTint, firstMatrix + weights);
        mesh.count = count;
        mesh.visible = count > 0;
      }
      firstMatrix += count * paletteSize;
      firstTint += count;
    }
  }

  private placeParticles(frame: Frame): void {
    const floats = frame.particlesArray() ?? new Float32Array();
    let first = 0;
    for (const [index, sprite] of this.sprites.entries()) {
      const end = first + (frame.particleCounts(index) ?? 0) * PARTICLE_FLOATS;
      sprite.show(floats.subarray(first, end));
      first = end;
    }
  }

  private addEffect<T extends Object3D>(key: string, create: (parts: Holdings) => T): T {
    const effect = this.supplies.effects.take(key, this.holdings, create) as T;
    this.root.children.push(effect);
    return effect;
  }

  private modelPieces(model: number, node: number): Piece[] {
    return required(this.supplies.models[model], `the catalog's model ${model}`).pieces(node);
  }

  private addFixed(description: Batch): InstanceBatch {
    const matrices = description.matricesArray() ?? new Float32Array();
    this.unplaced?.push(matrices);
    return this.addBatch(description, matrices.length / MATRIX_FLOATS, 'fixed');
  }

  private addBatch(description: Batch, count: number, kind: 'fixed' | 'moving'): InstanceBatch {
    const shape = description.shape();
    const pieces =
      shape === Shape.Model
        ? this.modelPieces(description.model(), description.node())
        : [
            this.supplies.primitives.take(
              shape,
              required(description.surface(), 'a surface').unpack(),
              this.images,
              this.holdings,
            ),
          ];
    const [mirrored, tinted] = [description.mirrored(), description.tinted()];
    // With room to spare, so that adding an object seldom needs a new batch.
    const capacity = 2 ** Math.ceil(Math.log2(Math.max(count, MIN_CAPACITY)));
    const key = [kind, description.node(), mirrored, tinted, capacity, ...pieces.map(keyOf)].join();
    const batch = this.supplies.batches.take(key, this.holdings, (parts) => {
      const looks = mirrored ? pieces.map((piece) => forMirror(piece, parts)) : pieces;
      const made = new InstanceBatch(looks, capacity, mirrored, tinted);
      if (made.sizes) parts.own(made.sizes.geometry);
      for (const mesh of made.meshes) this.prepareMesh(parts.own(mesh));
      return made;
    });
    // Not `add`, which would take them from the other scene's group.
    this.root.children.push(...batch.meshes);
    return batch;
  }

  private addRig(rig: Rig, rigIndex: number): RigDraws {
    const coat = rig.tintedMaterial();
    const parts = listOf(rig.partsLength(), (i) => rig.parts(i)).flatMap((part, partIndex) =>
      this.modelPieces(rig.model(), part.node()).map((piece, pieceIndex) => {
        const tinted = coat === '*' || (!!coat && piece.material.name === coat);
        const deformation = { skinned: part.skinned(), tinted, morphed: part.weights() >= 0 };
        const key = [rigIndex, partIndex, pieceIndex, ...Object.values(deformation), keyOf(piece)].join();
        const mesh = this.supplies.rigMeshes.take(key, this.holdings, (held) =>
          this.prepareMesh(held.own(this.supplies.palette.createMesh(piece, deformation, held))),
        );
        this.root.children.push(mesh);
        return { mesh, offset: part.offset(), weights: part.weights() };
      }),
    );
    return { paletteSize: rig.paletteSize(), parts };
  }

  private prepareMesh<T extends Mesh>(mesh: T): T {
    mesh.castShadow = !(mesh.material as Material).transparent;
    mesh.receiveShadow = true;
    adoptTopology(mesh);
    mesh.frustumCulled = false;
    mesh.matrixAutoUpdate = false;
    mesh.updateMatrix();
    return mesh;
  }
}
