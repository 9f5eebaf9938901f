// Skinning on the GPU. The frame's matrices lie in a float texture, where each instance finds its own.

import {
  attribute,
  Fn,
  int,
  ivec2,
  mat3,
  normalGeometry,
  normalLocal,
  positionGeometry,
  tangentGeometry,
  tangentLocal,
  texture,
  uniform,
  vec3,
} from 'three/tsl';
import {
  DataTexture,
  DoubleSide,
  FloatType,
  type Material,
  type Node,
  RGBAFormat,
  Vector2,
  type WebGPURenderer,
} from 'three/webgpu';
import type { Frame } from '../../generated/dw/view.ts';
import { type Holdings, Pool } from '../device/pool.ts';
import { required } from '../device/support.ts';
import { influenceSetsOf } from './geometry.ts';
import { casterVertex, instanceExtra, placed, tintedColor } from './instance.ts';
import type { Piece } from './model.ts';
import { copyOf } from './model-materials.ts';
import { Morphs } from './morphs.ts';
import { Part } from './part.ts';

const TEXEL_FLOATS = 4;
const ROW_TEXELS = 256;

function createTexture(rows: number): DataTexture {
  const data = new Float32Array(rows * ROW_TEXELS * TEXEL_FLOATS);
  return Object.assign(new DataTexture(data, ROW_TEXELS, rows, RGBAFormat, FloatType), { needsUpdate: true });
}

/** As a RigPart has it. */
export interface Binding {
  skinned: boolean;
  tinted: boolean;
  offset: number;
  weights: number;
  targets: number[] | null;
}

interface Posing {
  position: Node<'vec3'>;
  casterVertex: Node<'vec4'>;
  dispose(): void;
}

export class Palette {
  /** All of it is uploaded for each frame, so it grows only as far as it is needed. */
  private texture = createTexture(1);
  private readonly texels = texture(this.texture);
  private readonly materials = new Pool<Material>();
  private readonly posings = new Pool<Posing>();
  /** Where a part's matrices and its morph weights are in an instance's palette. */
  private readonly offsets = uniform(new Vector2()).onObjectUpdate(({ object }) => object?.userData.offsets);

  createPart(
    { geometry, material, isOutline }: Piece,
    { skinned, tinted, offset, weights, targets }: Binding,
    holdings: Holdings,
  ): Part {
    const sets = skinned ? influenceSetsOf(geometry) : 0;
    const shader = `${sets} ${weights >= 0 && geometry.uuid} ${targets}`;
    const posing = this.posings.take(shader, holdings, () => {
      const morphs = weights >= 0 ? new Morphs(geometry, targets) : null;
      return {
        position: placed(this.createPosition(sets, morphs, true)),
        casterVertex: casterVertex(this.createPosition(sets, morphs, false)),
        dispose: () => morphs?.dispose(),
      };
    });
    const posed = this.materials.take(`${material.uuid} ${shader} ${tinted}`, holdings, () =>
      Object.assign(copyOf(material), {
        positionNode: posing.position,
        colorNode: tinted ? tintedColor : null,
        // Any instance or joint may be mirrored, so no one winding can be culled.
        side: isOutline ? material.side : DoubleSide,
        forceSinglePass: true,
      }),
    );
    const part = holdings.own(new Part(geometry, posed));
    if (!isOutline) part.castWith(posing.casterVertex, holdings);
    for (const each of [part, part.caster]) if (each) each.userData.offsets = new Vector2(offset, weights);
    return part;
  }

  /** Says whether that took another texture. */
  show(frame: Frame, renderer: WebGPURenderer): boolean {
    const palette = required(frame.paletteArray(), 'the palette');
    if (palette.length === 0) return false;
    const rows = Math.ceil(palette.length / (ROW_TEXELS * TEXEL_FLOATS));
    const grows = rows > this.texture.image.height;
    if (grows) {
      this.texture.dispose();
      this.texture = this.texels.value = createTexture(2 ** Math.ceil(Math.log2(rows)));
    }
    (this.texture.image.data as Float32Array).set(palette);
    this.texture.needsUpdate = true;
    renderer.initTexture(this.texture);
    return grows;
  }

  dispose(): void {
    this.texture.dispose();
  }

  private texelAt(index: Node<'int'>): Node<'vec4'> {
    return this.texels.load(ivec2(index.mod(int(ROW_TEXELS)), index.div(int(ROW_TEXELS))));
  }

  /** One column of the matrix that places this vertex, which has so many sets of joints. A rigid one has none. */
  private column(index: number, first: Node<'int'>, sets: number): Node<'vec3'> {
    const of = (matrix: Node<'int'>): Node<'vec3'> => this.texelAt(matrix.mul(4).add(index).toVar()).xyz;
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

  private createPosition(sets: number, morphs: Morphs | null, isLit: boolean): Node<'vec3'> {
    return Fn(({ geometry }) => {
      const start = int(instanceExtra.y).toVar();
      const first = start.add(int(this.offsets.x)).toVar();
      const hasNormals = isLit && geometry?.hasAttribute('normal');
      const position = vec3(positionGeometry).toVar();
      const normal = (hasNormals ? vec3(normalGeometry) : vec3(0)).toVar();
      morphs?.apply(position, normal, (four) => this.texelAt(start.add(int(this.offsets.y)).mul(4).add(four).toVar()));

      const column = (index: number): Node<'vec3'> => this.column(index, first, sets);
      const [x, y, z] = [column(0), column(1), column(2)];
      // The cofactor matrix keeps normals right under any scale, and flips them exactly when the winding flips.
      if (hasNormals) normalLocal.assign(mat3(y.cross(z), z.cross(x), x.cross(y)).mul(normal).normalize());
      if (isLit && geometry?.hasAttribute('tangent')) tangentLocal.assign(mat3(x, y, z).mul(tangentGeometry.xyz));
      return mat3(x, y, z).mul(position).add(column(3));
    })();
  }
}
