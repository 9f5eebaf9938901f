// Draws a terrain as instances of one patch, which reads its heights from a texture. Downloaded only for a place that
// has one.

import {
  color,
  float,
  int,
  ivec2,
  mx_noise_float,
  positionGeometry,
  texture,
  transformNormalToView,
  varying,
  vec2,
  vec3,
} from 'three/tsl';
import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  DataArrayTexture,
  DataTexture,
  FloatType,
  FrontSide,
  LinearFilter,
  MeshStandardNodeMaterial,
  type Node,
  RedFormat,
} from 'three/webgpu';
import type { SurfaceT, Terrain } from '../../generated/dw/view.ts';
import type { Holdings } from '../device/pool.ts';
import { required } from '../device/support.ts';
import { listOf } from '../records.ts';
import type { Image } from '../scene/image.ts';
import { casterVertex, instanceExtra, placed, placedNormal } from '../scene/instance.ts';
import { Part } from '../scene/part.ts';

/** In cells. A patch's rim hangs down this far, to close the gaps between patches of different strides. */
const SKIRT_DEPTH = 1.5;
/** Broad patches of light and dark, in metres and as a share, which hide that a map repeats. */
const MOTTLE_METRES = 9;
const MOTTLE = 0.14;
/** How strictly a map follows the axis that a slope faces most. */
const PROJECTION_SHARPNESS = 8;

/** Each vertex is a column, 1 on the skirt or else 0, and a row. */
function createPatch(cells: number): BufferGeometry {
  const side = cells + 3;
  const vertices: number[] = [];
  const indices: number[] = [];
  const inside = (at: number): number => Math.min(Math.max(at - 1, 0), cells);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const isSkirt = inside(column) !== column - 1 || inside(row) !== row - 1;
      vertices.push(inside(column), isSkirt ? 1 : 0, inside(row));
      const at = row * side + column;
      if (row < side - 1 && column < side - 1) indices.push(at, at + side, at + 1, at + side, at + side + 1, at + 1);
    }
  }
  const geometry = new BufferGeometry();
  geometry.setIndex(indices).setAttribute('position', new BufferAttribute(new Float32Array(vertices), 3));
  const upward = new Float32Array(vertices.length).map((_, at) => (at % 3 === 1 ? 1 : 0));
  return geometry.setAttribute('normal', new BufferAttribute(upward, 3));
}

interface Spot {
  position: Node<'vec3'>;
  normal: Node<'vec3'>;
}

function colorOf(layer: SurfaceT, image: Image | undefined, { position, normal }: Spot): Node<'vec3'> {
  const map = image?.texture('color');
  if (!image || !map) return color(layer.color).rgb;
  const at = (uv: Node<'vec2'>): Node<'vec3'> => texture(map, uv.mul(vec2(1, image.aspect)).div(layer.tile)).rgb;
  // From above alone, it would be drawn out down a cliff.
  const facing = normal.abs().pow(vec3(PROJECTION_SHARPNESS));
  const { x, y, z } = position;
  return at(vec2(z, y.negate()))
    .mul(facing.x)
    .add(at(position.xz).mul(facing.y))
    .add(at(vec2(x, y.negate())).mul(facing.z))
    .div(facing.x.add(facing.y).add(facing.z))
    .mul(color(layer.color).rgb);
}

/** What a layer's normal map adds to the ground's normal. */
function bumpOf(layer: SurfaceT, image: Image | undefined, { position, normal }: Spot): Node<'vec3'> {
  const map = image?.texture('data');
  if (!image || !map) return vec3(0);
  const tilt = texture(map, position.xz.mul(vec2(1, image.aspect)).div(layer.tile))
    .xy.mul(2)
    .sub(1);
  return vec3(tilt.x, 0, tilt.y.negate()).mul(normal.y.pow2());
}

export class Ground {
  readonly part: Part;
  /** Of the terrain whose relief it has, or had before the brush. */
  key = '';
  private readonly heights: DataTexture;
  private readonly texels: DataArrayTexture;

  /** Terrains that differ only in their relief can share one. */
  static keyOf(terrain: Terrain, images: Image[]): string {
    const layers = layersOf(terrain).map(({ map, normalMap, ...rest }) => [
      rest,
      images[map]?.key,
      images[normalMap]?.key,
    ]);
    return JSON.stringify([
      terrain.columns(),
      terrain.rows(),
      terrain.cellX(),
      terrain.cellZ(),
      terrain.mirrored(),
      layers,
    ]);
  }

  constructor(terrain: Terrain, images: Image[], holdings: Holdings) {
    const [columns, rows] = [terrain.columns(), terrain.rows()];
    const planes = terrain.texelsLength() / (4 * columns * rows);
    this.heights = holdings.own(new DataTexture(new Float32Array(columns * rows), columns, rows, RedFormat, FloatType));
    this.texels = holdings.own(new DataArrayTexture(new Uint8Array(terrain.texelsLength()), columns, rows, planes));
    this.texels.minFilter = this.texels.magFilter = LinearFilter;

    const square = instanceExtra.yzw;
    const last = vec2(columns - 1, rows - 1);
    const corner = square.xy.add(positionGeometry.xz.mul(square.z)).min(last);
    const level = corner.sub(last.div(2)).mul(vec2(terrain.cellX(), terrain.cellZ()));
    const drop = positionGeometry.y.mul(square.z).mul(SKIRT_DEPTH * terrain.cellX());
    const position = vec3(level.x, texture(this.heights).load(ivec2(corner)).r.sub(drop), level.y);
    const uv = varying(corner.add(0.5).div(vec2(columns, rows)));
    const plane = (index: number): Node<'vec4'> => texture(this.texels, uv).depth(int(index));
    const ground = { position: varying(position), normal: plane(0).xyz.mul(2).sub(1).normalize() };

    const shares = [plane(1), plane(Math.min(2, planes - 1))];
    // Squared, so that where two layers meet, less of the ground is neither.
    const shareOf = (index: number) => required(shares[index >> 2], 'a plane')['rgba'.charAt(index % 4) as 'r'].pow2();
    const layers = layersOf(terrain);
    const total = layers.reduce<Node<'float'>>((sum, _, index) => sum.add(shareOf(index)), float(1e-4));
    const blend = (of: (layer: SurfaceT) => Node<'vec3'>): Node<'vec3'> =>
      layers.reduce<Node<'vec3'>>((sum, layer, index) => sum.add(of(layer).mul(shareOf(index))), vec3(0)).div(total);
    const mottle = mx_noise_float(ground.position.xz.div(MOTTLE_METRES)).mul(MOTTLE).add(1);
    const material = Object.assign(holdings.own(new MeshStandardNodeMaterial()), {
      positionNode: placed(position),
      colorNode: blend((layer) => colorOf(layer, images[layer.map], ground)).mul(mottle),
      roughnessNode: blend((layer) => vec3(layer.roughness)).x,
      normalNode: transformNormalToView(
        placedNormal(blend((layer) => bumpOf(layer, images[layer.normalMap], ground)).add(ground.normal)).mul(
          terrain.mirrored() ? -1 : 1,
        ),
      ).normalize(),
      side: terrain.mirrored() ? BackSide : FrontSide,
    });
    const patch = holdings.own(createPatch(terrain.patchCells()));
    this.part = holdings.own(new Part(patch, material)).castWith(casterVertex(position), holdings);
    this.adopt(terrain);
  }

  adopt(terrain: Terrain): void {
    if (this.key === terrain.key()) return;
    this.key = terrain.key() ?? '';
    this.reshape(required(terrain.heightsArray(), 'the heights'), required(terrain.texelsArray(), 'the texels'));
  }

  reshape(heights: Float32Array, texels: Uint8Array): void {
    this.heights.image.data?.set(heights);
    this.texels.image.data?.set(texels);
    this.heights.needsUpdate = this.texels.needsUpdate = true;
    this.part.refresh();
  }
}

function layersOf(terrain: Terrain): SurfaceT[] {
  return listOf(terrain.layersLength(), (index) => terrain.layers(index)).map((layer) => layer.unpack());
}
