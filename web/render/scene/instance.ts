// What a shader knows of the instance that it draws. engine/presentation/frame.fbs has the layout.

import {
  Fn,
  instancedBufferAttribute,
  mat3,
  materialColor,
  modelWorldMatrix,
  normalGeometry,
  normalLocal,
  positionGeometry,
  sRGBTransferEOTF,
  tangentGeometry,
  tangentLocal,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import { type Material, type Node, WebGLCoordinateSystem } from 'three/webgpu';
import { INSTANCE_FLOATS, INSTANCES } from '../encoder/encoder.ts';

const quarter = (index: number) =>
  instancedBufferAttribute(INSTANCES, 'vec4', INSTANCE_FLOATS, 4 * index) as Node<'vec4'>;
const [rowX, rowY, rowZ] = [quarter(0), quarter(1), quarter(2)];

/** Its tint, and three numbers that depend on what it is of. */
export const instanceExtra = quarter(3);

const srgb = vec3(instanceExtra.x)
  .div(vec3(65536, 256, 1))
  .floor()
  .mod(256)
  .div(255);
const tint = varying(sRGBTransferEOTF(srgb) as unknown as Node<'vec3'>);
export const tintedColor = materialColor.mul(vec4(tint, 1));

export function placed(position: Node<'vec3'>): Node<'vec3'> {
  const point = vec4(position, 1).toVar();
  return vec3(rowX.dot(point), rowY.dot(point), rowZ.dot(point));
}

/** By the cofactor matrix, which keeps it right under any scale, and flips it exactly when the winding flips. */
export function placedNormal(normal: Node<'vec3'>): Node<'vec3'> {
  const [x, y, z] = [rowX.xyz, rowY.xyz, rowZ.xyz];
  return vec3(y.cross(z).dot(normal), z.cross(x).dot(normal), x.cross(y).dot(normal)).normalize();
}

/** In a cascade's pass, where an instance's matrix leads to the map. What is nearer the sun than that lies at its top. */
export function casterVertex(position: Node<'vec3'>): Node<'vec4'> {
  return Fn(({ renderer }) => {
    const { xy, z } = placed(position).toVar();
    return vec4(xy, renderer.coordinateSystem === WebGLCoordinateSystem ? z.max(0).mul(2).sub(1) : z.max(0), 1);
  })();
}

const rigidPosition = Fn(({ geometry }) => {
  // three.js takes the winding from the mesh's own matrix, so a mirror goes there, and is taken back here.
  const mirror = vec3(modelWorldMatrix.mul(vec4(1, 0, 0, 0)).x, 1, 1).toVar();
  if (geometry?.hasAttribute('normal')) normalLocal.assign(placedNormal(normalGeometry).mul(mirror).mul(mirror.x));
  if (geometry?.hasAttribute('tangent'))
    tangentLocal.assign(tangentGeometry.xyz.mul(mat3(rowX.xyz, rowY.xyz, rowZ.xyz)).mul(mirror));
  return placed(positionGeometry).mul(mirror);
})();

export const rigidCasterVertex = casterVertex(positionGeometry);

/** Has a material draw rigid instances, each in its tint. One with a colour node of its own must do the tinting. */
export function forInstances<T extends Material & { colorNode?: Node | null }>(material: T): T {
  return Object.assign(material, { positionNode: rigidPosition, colorNode: material.colorNode ?? tintedColor });
}
