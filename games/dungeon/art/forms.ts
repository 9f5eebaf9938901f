// Small forms that several models share.

import { box, ellipsoid, lathe, paired, place, type Shape, type Triple } from '../../darkwind/art/shapes.ts';
import { BONE, SHADOW, SHINES } from './palette.ts';

/** A cone that stands on `base`, and leans by `tilt`. */
export function spike(base: Triple, radius: number, height: number, color: number, tilt: Triple = [0, 0, 0]): Shape {
  // biome-ignore format: one profile a line
  return place(lathe([[0, 0], [radius, height * 0.15], [0, height]], 5, color), base, tilt);
}

/** A flat band on the ground, which faces up. */
export function ring(inner: number, outer: number, y: number, sides: number, color: number): Shape {
  // biome-ignore format: one profile a line
  return lathe([[outer, y], [inner, y]], sides, color);
}

export function flame([x, y, z]: Triple, height: number): Shape {
  const tongues = [
    ...spike([0, 0, 0], 0.26, 1, SHINES.flame),
    ...spike([0.16, 0, 0.08], 0.2, 0.7, SHINES.ember, [6, 0, -14]),
    ...spike([-0.16, 0, 0.06], 0.2, 0.6, SHINES.ember, [6, 0, 16]),
    ...spike([0, 0, -0.16], 0.2, 0.75, SHINES.ember, [-14, 0, 0]),
  ];
  return place(tongues, [x, y, z], [0, 0, 0], [height, height, height]);
}

/** It is 0.4 m wide, rests on the origin, and faces +Z. */
export function skull(eyes: number = SHADOW): Shape {
  return [
    ...ellipsoid([0, 0.24, 0], [0.21, 0.19, 0.2], 6, BONE),
    ...box([0, 0.06, 0.07], [0.22, 0.12, 0.2], BONE),
    ...paired(box([0.08, 0.23, 0.15], [0.085, 0.085, 0.06], eyes)),
    ...box([0, 0.07, 0.17], [0.16, 0.02, 0.01], SHADOW),
  ];
}

export function scaled(shape: Shape, by: number, position: Triple = [0, 0, 0], yaw = 0): Shape {
  return place(shape, position, [0, yaw, 0], [by, by, by]);
}
