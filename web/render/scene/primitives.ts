import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  FrontSide,
  type Material,
  MeshStandardMaterial,
  SphereGeometry,
} from 'three/webgpu';
import { Shape, type SurfaceT } from '../../generated/dw/view.ts';
import { type Holdings, Pool } from '../device/pool.ts';
import type { Water } from '../effects/water.ts';
import type { Piece } from './model.ts';

const SIDES = 16;
const SPHERE_RINGS = 10;

function createGeometry(shape: Shape): BufferGeometry {
  switch (shape) {
    case Shape.Box:
      return new BoxGeometry();
    case Shape.Sphere:
      return new SphereGeometry(0.5, SIDES, SPHERE_RINGS);
    case Shape.Cylinder:
      return new CylinderGeometry(0.5, 0.5, 1, SIDES);
    case Shape.Cone:
      return new ConeGeometry(0.5, 1, SIDES);
    default:
      throw new Error(`shape ${shape} is not a primitive`);
  }
}

/** The geometry and materials of boxes, spheres, cylinders and cones, shared within and between scenes. */
export class Primitives {
  private readonly geometries = new Pool<BufferGeometry>();
  private readonly materials = new Pool<Material>();

  constructor(private readonly water: Water) {}

  take(shape: Shape, surface: SurfaceT, holdings: Holdings): Piece {
    return {
      geometry: this.geometries.take(String(shape), holdings, () => createGeometry(shape)),
      material: this.materials.take(JSON.stringify(surface), holdings, () => this.createMaterial(surface)),
    };
  }

  private createMaterial({ ripples, ...surface }: SurfaceT): Material {
    const transparent = surface.opacity < 1;
    const parameters = { ...surface, transparent, depthWrite: !transparent, shadowSide: FrontSide };
    return ripples > 0 ? this.water.createMaterial(parameters, ripples) : new MeshStandardMaterial(parameters);
  }
}
