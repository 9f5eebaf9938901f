import { Group, MeshStandardMaterial, type Object3D } from 'three/webgpu';
import { type Batch, type EnvironmentT, type Frame, type Rig, type Scene, Shape } from '../../generated/dw/view.ts';
import { type AssemblyPool, Holdings } from '../device/pool.ts';
import { required } from '../device/support.ts';
import { PARTICLE_FLOATS, ParticleMesh } from '../effects/particles.ts';
import type { Ground } from '../effects/terrain.ts';
import { listOf } from '../records.ts';
import type { Signs } from '../text/signs.ts';
import type { Image } from './image.ts';
import { forInstances, rigidCasterVertex } from './instance.ts';
import type { Model, Piece } from './model.ts';
import { copyOf } from './model-materials.ts';
import type { Palette } from './palette.ts';
import { Part } from './part.ts';
import type { Primitives } from './primitives.ts';

/** What has been downloaded for a scene. */
export interface Art {
  /** In the orders of the scene's lists. */
  models: Model[];
  images: Image[];
  /** Only if it needs them. */
  Ground?: typeof Ground;
  Signs?: typeof Signs;
}

export interface Supplies extends Art {
  primitives: Primitives;
  palette: Palette;
  /** Of parts, terrains, particles and signs. */
  pool: AssemblyPool<unknown>;
}

function keyOf({ geometry, material }: Piece): string {
  return `${geometry.id} ${material.uuid}`;
}

function rigidPart({ geometry, material, isOutline }: Piece, mirrored: boolean, holdings: Holdings): Part {
  let drawn = forInstances(material);
  // A mirror reverses the bitangent that three.js derives from stored tangents, which would turn bumps into dents.
  if (mirrored && geometry.hasAttribute('tangent') && material instanceof MeshStandardMaterial) {
    const reversed = holdings.own(copyOf(material));
    reversed.normalScale.y *= -1;
    drawn = reversed;
  }
  const part = holdings.own(new Part(geometry, drawn, mirrored));
  return isOutline ? part : part.castWith(rigidCasterVertex, holdings);
}

/**
 * A Scene as three.js objects. It has looks alone, since each frame brings the instances. It shares them with the scene
 * before it, so an edit, or a further cell, uploads only what is new.
 */
export class Scenery {
  /** What three.js orders and draws itself. */
  readonly root = new Group();
  /** The parts of each, as a frame's draws count them. */
  readonly sources: Part[][];
  readonly environment: EnvironmentT;
  readonly images: Image[];
  private readonly holdings = new Holdings();
  private readonly terrains: Ground[];
  private readonly sprites: ParticleMesh[];
  private readonly signs: Signs | null;

  constructor(
    private readonly scene: Scene,
    private readonly supplies: Supplies,
  ) {
    this.environment = required(scene.environment(), 'the environment').unpack();
    this.images = supplies.images;
    try {
      this.terrains = listOf(scene.terrainsLength(), (i) => scene.terrains(i)).map((terrain, index) => {
        const Made = required(supplies.Ground, "the terrain's code");
        const key = `terrain ${index} ${Made.keyOf(terrain, this.images)}`;
        return this.take(key, (parts) => new Made(terrain, this.images, parts));
      });
      this.sources = [
        ...listOf(scene.batchesLength(), (i) => scene.batches(i)).map((batch) => this.takeBatch(batch)),
        ...listOf(scene.rigsLength(), (i) => scene.rigs(i)).map((rig) => this.takeRig(rig)),
        ...this.terrains.map(({ part }) => [part]),
      ];
      this.sprites = [...(scene.spritesArray() ?? [])].map((texture, index) => {
        const image = this.images[texture];
        const key = `sprite ${index} ${image?.key}`;
        return this.take(key, (parts) => new ParticleMesh(image?.texture('color') ?? null, parts));
      });
      const { Signs } = supplies;
      this.signs = Signs ? this.take('signs', (parts) => parts.own(new Signs())) : null;
    } catch (error) {
      this.dispose();
      throw error;
    }
    const seeThrough = new Set(this.sources.flat().filter((part) => part.isSeeThrough));
    // Not `add`, which would take them from the other scene's group.
    this.root.children.push(...seeThrough, ...this.sprites, ...(this.signs ? [this.signs] : []));
  }

  /** All that the view's pass may draw. */
  objects(): Set<Object3D> {
    return new Set([...this.sources.flat(), ...this.root.children]);
  }

  /** Says whether all of the frame is shown. With `patient` it is, however long that takes. */
  show(frame: Frame, patient: boolean): boolean {
    const floats = frame.particlesArray() ?? new Float32Array();
    let first = 0;
    for (const [index, sprite] of this.sprites.entries()) {
      const end = first + (frame.particleCounts(index) ?? 0) * PARTICLE_FLOATS;
      sprite.show(floats.subarray(first, end));
      first = end;
    }
    this.adoptTerrains();
    return this.signs?.show(frame, patient) ?? true;
  }

  /** For an editor, while a creator sculpts the terrain that has this key. */
  reshapeTerrain(key: string, heights: Float32Array, texels: Uint8Array): void {
    this.adoptTerrains();
    for (const terrain of this.terrains) if (terrain.key === key) terrain.reshape(heights, texels);
  }

  dispose(): void {
    this.holdings.release();
  }

  /** Not before it is drawn, since the scene before this one may share them. */
  private adoptTerrains(): void {
    for (const [index, terrain] of this.terrains.entries())
      terrain.adopt(required(this.scene.terrains(index), 'a terrain'));
  }

  private take<T>(key: string, create: (parts: Holdings) => T): T {
    return this.supplies.pool.take(key, this.holdings, create) as T;
  }

  private modelPieces(model: number, node: number): Piece[] {
    return required(this.supplies.models[model], `the catalog's model ${model}`).pieces(node);
  }

  private takeBatch(batch: Batch): Part[] {
    const [shape, mirrored] = [batch.shape(), batch.mirrored()];
    const pieces =
      shape === Shape.Model
        ? this.modelPieces(batch.model(), batch.node())
        : [
            this.supplies.primitives.take(
              shape,
              required(batch.surface(), 'a surface').unpack(),
              this.images,
              this.holdings,
            ),
          ];
    return pieces.map((piece) =>
      this.take(`${keyOf(piece)} ${mirrored}`, (parts) => rigidPart(piece, mirrored, parts)),
    );
  }

  private takeRig(rig: Rig): Part[] {
    const coat = rig.tintedMaterial();
    return listOf(rig.partsLength(), (i) => rig.parts(i)).flatMap((part) =>
      this.modelPieces(rig.model(), part.node()).map((piece) => {
        const tinted = coat === '*' || (!!coat && piece.material.name === coat);
        const targets = part.targetsLength() > 0 ? [...(part.targetsArray() ?? [])] : null;
        const binding = { skinned: part.skinned(), tinted, offset: part.offset(), weights: part.weights(), targets };
        const key = [keyOf(piece), ...Object.values(binding)].join();
        return this.take(key, (parts) => this.supplies.palette.createPart(piece, binding, parts));
      }),
    );
  }
}
