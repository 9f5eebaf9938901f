// What the cottage and the tower share.

import { box, GLOW, paired, panel, place, polygon, type Shape, type Triple, times } from '../shapes.ts';
import type { Dice } from './dice.ts';
import { courses, RUBBLE } from './masonry.ts';
import { DRESSED_STONE, MORTAR } from './palette.ts';

/** A shape with a round top, in the plane Z = `z`. */
export function arch(width: number, height: number, z: number, color: number): Shape {
  const radius = width / 2;
  const top = times(7, (step): Triple => {
    const angle = (Math.PI * step) / 6;
    return [radius * Math.cos(angle), height - radius + radius * Math.sin(angle), z];
  });
  return polygon([[-radius, 0, z], [radius, 0, z], ...top], color);
}

/** A stone front at Z = 0, 2.6 m high, round a passage that takes a `door` and ends in lamplight 1.6 m further in. */
export function porch(dice: Dice, width: number): Shape {
  const pier = width / 2 - 0.66;
  const side = [
    ...box([0.66 + pier / 2, 1.3, -1], [pier, 2.6, 2], MORTAR),
    ...place(courses(dice, pier, 2.6, RUBBLE), [0.66 + pier / 2, 0, 0.015]),
    ...box([0.76, 1.1, 0], [0.22, 2.2, 0.14], DRESSED_STONE),
  ];
  return [
    ...paired(side),
    ...box([0, 2.41, -0.95], [1.9, 0.4, 2.1], DRESSED_STONE),
    ...panel([0, 1.1, -1.6], 1.4, 2.2, GLOW),
  ];
}
