import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import {
  BoxGeometry,
  type BufferGeometry,
  ClampToEdgeWrapping,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  FrontSide,
  type Material,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  PlaneGeometry,
  SphereGeometry,
  type Texture,
  Vector2,
} from 'three/webgpu';
import { Shape, type SurfaceT } from '../../generated/dw/view.ts';
import { type Holdings, Pool } from '../device/pool.ts';
import type { Water } from '../effects/water.ts';
import { withLevels } from './geometry.ts';
import { type Image, withTopFirst } from './image.ts';
import type { Piece } from './model.ts';
import { tiled, withSpans } from './tiling.ts';

/** For each level of detail, as engine/presentation/scene/planning/levels.cpp counts them. */
const ROUNDNESS = [
  { sides: 16, rings: 10 },
  { sides: 8, rings: 5 },
  { sides: 4, rings: 3 },
];
/** Of a colour map's alpha. Under it a shape has a hole, as a fence does. */
const CUT_OUT = 0.5;

function createLevels(shape: Shape): BufferGeometry[] {
  switch (shape) {
    case Shape.Box:
      return [new BoxGeometry()];
    case Shape.Sphere:
      return ROUNDNESS.map(({ sides, rings }) => new SphereGeometry(0.5, sides, rings));
    case Shape.Cylinder:
      return ROUNDNESS.map(({ sides }) => new CylinderGeometry(0.5, 0.5, 1, sides));
    case Shape.Cone:
      return ROUNDNESS.map(({ sides }) => new ConeGeometry(0.5, 1, sides));
    case Shape.Poster:
      return [new PlaneGeometry()];
    default:
      throw new Error(`shape ${shape} is not a primitive`);
  }
}

function createGeometry(shape: Shape): BufferGeometry {
  const levels = createLevels(shape);
  return withLevels(
    mergeGeometries(levels),
    levels.map(({ index }) => index?.count ?? 0),
  );
}

const clamped = (texture: Texture): Texture =>
  Object.assign(texture, { wrapS: ClampToEdgeWrapping, wrapT: ClampToEdgeWrapping });

type Maps = Record<'map' | 'normalMap' | 'roughnessMap' | 'metalnessMap' | 'emissiveMap', Image | undefined>;

/** The geometry and materials of shapes and posters, shared within and between scenes. */
export class Primitives {
  private readonly geometries = new Pool<BufferGeometry>();
  private readonly materials = new Pool<Material>();

  constructor(private readonly water: Water) {}

  /** `images` are the scene's. */
  take(shape: Shape, surface: SurfaceT, images: Image[], holdings: Holdings): Piece {
    const { map, normalMap, roughnessMap, metalnessMap, emissiveMap, ...plain } = surface;
    const maps: Maps = {
      map: images[map],
      normalMap: images[normalMap],
      roughnessMap: images[roughnessMap],
      metalnessMap: images[metalnessMap],
      emissiveMap: images[emissiveMap],
    };
    const isPoster = shape === Shape.Poster;
    const isTiled = !isPoster && Object.values(maps).some(Boolean);
    const key = JSON.stringify([plain, isPoster, Object.values(maps).map((image) => image?.key)]);
    return {
      geometry: this.geometries.take(`${shape} ${isTiled}`, holdings, () => {
        const geometry = withTopFirst(createGeometry(shape));
        return isTiled ? withSpans(geometry, shape) : geometry;
      }),
      material: this.materials.take(key, holdings, () => {
        const material = this.createMaterial(plain, maps, isPoster);
        const first = Object.values(maps).find(Boolean);
        return isTiled && first ? tiled(material, plain.tile, first.aspect) : material;
      }),
    };
  }

  private createMaterial(
    { ripples, tile: _, ...surface }: Omit<SurfaceT, keyof Maps | 'pack'>,
    maps: Maps,
    isPoster: boolean,
  ): Material {
    const use = isPoster ? 'poster' : '';
    const hasHoles = maps.map?.hasAlpha ?? false;
    const transparent = surface.opacity < 1 || (isPoster && hasHoles);
    const parameters: MeshStandardMaterialParameters = {
      ...surface,
      transparent,
      depthWrite: !transparent,
      alphaTest: hasHoles && !transparent ? CUT_OUT : 0,
      side: isPoster || hasHoles ? DoubleSide : FrontSide,
      forceSinglePass: true,
      map: maps.map?.texture('color', use, isPoster ? clamped : undefined) ?? null,
      emissiveMap: maps.emissiveMap?.texture('color', use, isPoster ? clamped : undefined) ?? null,
      normalMap: maps.normalMap?.texture('data') ?? null,
      // Green is up in the image, where v falls.
      normalScale: new Vector2(1, -1),
      roughnessMap: maps.roughnessMap?.texture('data') ?? null,
      metalnessMap: maps.metalnessMap?.texture('data') ?? null,
      // It may lie all but in a wall.
      polygonOffset: isPoster,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    };
    return ripples > 0 ? this.water.createMaterial(parameters, ripples) : new MeshStandardMaterial(parameters);
  }
}
