// Skinning on the GPU. The frame's matrices and tints lie in float textures, where each instance finds its own.

import {
  attribute,
  Fn,
  instanceIndex,
  int,
  ivec2,
  mat3,
  materialColor,
  normalGeometry,
  normalLocal,
  positionGeometry,
  tangentGeometry,
  tangentLocal,
  texture,
  uniform,
  varying,
  vec3,
} from 'three/tsl';
import {
  Color,
  DataTexture,
  DoubleSide,
  FloatType,
  type Material,
  Mesh,
  type Node,
  RGBAFormat,
  Vector4,
} from 'three/webgpu';
import type { Frame } from '../../generated/dw/view.ts';
import { type Holdings, Pool } from '../device/pool.ts';
import { required } from '../device/support.ts';
import { influenceSetsOf } from './geometry.ts';
import type { Piece } from './model.ts';
import { finishMaterial } from './model-materials.ts';
import { Morphs } from './morphs.ts';

const TEXEL_FLOATS = 4;
const ROW_TEXELS = 256;

function createTexture(rows: number): DataTexture {
  const data = new Float32Array(rows * ROW_TEXELS * TEXEL_FLOATS);
  return Object.assign(new DataTexture(data, ROW_TEXELS, rows, RGBAFormat, FloatType), { needsUpdate: true });
}

/** An array of vec4 for shaders. All of it is uploaded for each frame, so it grows only as far as it is needed. */
class TexelArray {
  private texture = createTexture(1);
  private readonly node = texture(this.texture);

  at(index: Node<'int'>): Node<'vec4'> {
    return this.node.load(ivec2(index.mod(int(ROW_TEXELS)), index.div(int(ROW_TEXELS))));
  }

  /** At least this many floats, to be filled before the next draw. */
  rewrite(floats: number): Float32Array {
    const rows = Math.ceil(floats / (ROW_TEXELS * TEXEL_FLOATS));
    if (rows > this.texture.image.height) {
      this.texture.dispose();
      this.texture = this.node.value = createTexture(2 ** Math.ceil(Math.log2(rows)));
    }
    this.texture.needsUpdate = true;
    return this.texture.image.data as Float32Array;
  }

  dispose(): void {
    this.texture.dispose();
  }
}

/** A mesh whose instances are placed by the palette. */
export class PaletteMesh extends Mesh {
  /** The first instance's matrix, the matrices between instances, the first instance's tint, and its morph weights. */
  readonly layout = new Vector4();
}

export interface Deformation {
  skinned: boolean;
  tinted: boolean;
  morphed: boolean;
}

const color = new Color();

export class Palette {
  private readonly matrices = new TexelArray();
  private readonly tints = new TexelArray();
  private readonly materials = new Pool<Material>();
  private readonly layout = uniform(new Vector4()).onObjectUpdate(({ object }) => (object as PaletteMesh).layout);
  private readonly morphs = new Pool<Morphs>();
  /** By how many sets of joints a vertex has, which for a rigid one is none. */
  private readonly positions = [0, 1, 2, 3, 4].map((sets) => this.createPosition(sets, null));
  private readonly tintedColor = materialColor.mul(varying(this.tints.at(int(this.layout.z).add(int(instanceIndex)))));

  createMesh(piece: Piece, { skinned, tinted, morphed }: Deformation, holdings: Holdings): PaletteMesh {
    const { geometry } = piece;
    const sets = skinned ? influenceSetsOf(geometry) : 0;
    const morphs = morphed ? this.morphs.take(geometry.uuid, holdings, () => new Morphs(geometry)) : null;
    const shader = `${sets} ${tinted} ${morphs && geometry.uuid}`;
    const material = this.materials.take(`${piece.material.uuid} ${shader}`, holdings, () =>
      Object.assign(finishMaterial(piece.material.clone()), {
        positionNode: morphs ? this.createPosition(sets, morphs) : this.positions[sets],
        colorNode: tinted ? this.tintedColor : null,
        // three.js does not look into the nodes of a plain material.
        customProgramCacheKey: () => shader,
        // Any instance or joint may be mirrored, so no one winding can be culled.
        side: DoubleSide,
        forceSinglePass: true,
      }),
    );
    return new PaletteMesh(piece.geometry, material);
  }

  show(frame: Frame): void {
    const palette = required(frame.paletteArray(), 'the palette');
    this.matrices.rewrite(palette.length).set(palette);
    const tints = required(frame.tintsArray(), 'the tints');
    const texels = this.tints.rewrite(tints.length * TEXEL_FLOATS).fill(1);
    for (const [index, tint] of tints.entries()) color.setHex(tint).toArray(texels, index * TEXEL_FLOATS);
  }

  dispose(): void {
    this.matrices.dispose();
    this.tints.dispose();
  }

  /** One column of the matrix that places this vertex. */
  private column(index: number, first: Node<'int'>, sets: number): Node<'vec3'> {
    const of = (matrix: Node<'int'>): Node<'vec3'> => this.matrices.at(matrix.mul(4).add(index).toVar()).xyz;
    if (sets === 0) return of(first).toVar();
    const termsOf = (_: unknown, set: number): Node<'vec3'>[] => {
      const joints = attribute<'vec4'>(`joints${set}`, 'vec4');
      const weights = attribute<'vec4'>(`weights${set}`, 'vec4');
      return (['x', 'y', 'z', 'w'] as const).map((lane) => of(first.add(int(joints[lane]))).mul(weights[lane]));
    };
    return Array.from({ length: sets }, termsOf)
      .flat()
      .reduce((sum, term) => sum.add(term))
      .toVar();
  }

  private createPosition(sets: number, morphs: Morphs | null): Node<'vec3'> {
    return Fn(({ geometry }) => {
      const instance = int(instanceIndex).mul(int(this.layout.y)).toVar();
      const first = int(this.layout.x).add(instance).toVar();
      const hasNormals = geometry?.hasAttribute('normal');
      const position = vec3(positionGeometry).toVar();
      const normal = (hasNormals ? vec3(normalGeometry) : vec3(0)).toVar();
      morphs?.apply(position, normal, (four) =>
        this.matrices.at(int(this.layout.w).add(instance).mul(4).add(four).toVar()),
      );

      const column = (index: number): Node<'vec3'> => this.column(index, first, sets);
      const [x, y, z] = [column(0), column(1), column(2)];
      // The cofactor matrix keeps normals right under any scale, and flips them exactly when the winding flips.
      if (hasNormals) normalLocal.assign(mat3(y.cross(z), z.cross(x), x.cross(y)).mul(normal).normalize());
      if (geometry?.hasAttribute('tangent')) tangentLocal.assign(mat3(x, y, z).mul(tangentGeometry.xyz));
      return mat3(x, y, z).mul(position).add(column(3));
    })();
  }
}
