// What floats on the mere, or stands in it. The water is 0.6 m below every deck.

import { Vector3 } from 'three';
import {
  box,
  cycle,
  drum,
  ellipsoid,
  GLOW,
  lathe,
  loft,
  paired,
  place,
  polygon,
  type Shape,
  times,
  tube,
  twoSided,
} from '../shapes.ts';
import type { Dice } from './dice.ts';
import { pyramid } from './masonry.ts';
import { CRIMSON, IRON, OCHRE, PAINTED_WOOD, PLANKS, TIMBER, WAX } from './palette.ts';

/** Planks across a walk that runs along Z, with its top at Y = 0. */
function deck(dice: Dice, width: number, length: number): Shape {
  const count = Math.round(length / 0.4);
  const pitch = length / count;
  return [
    ...times(count, (plank) =>
      box([0, -0.04, pitch * (plank + 0.5) - length / 2], [width, 0.08, pitch - 0.03], dice.pick(PLANKS)),
    ).flat(),
    ...box([0, -0.14, 0], [width - 0.2, 0.2, length], TIMBER),
  ];
}

/** A ship's lamp, centred on the origin. */
function ridingLight(): Shape {
  return [
    ...box([0, 0, 0], [0.2, 0.28, 0.2], GLOW),
    ...pyramid([0, 0.14, 0], 0.32, 0.16, IRON),
    ...box([0, -0.16, 0], [0.24, 0.04, 0.24], IRON),
  ];
}

/** 3 m wide, and 6 m along Z. */
export function jetty(dice: Dice): Shape[] {
  return [deck(dice, 3, 6), ...[-2.8, 0, 2.8].map((z) => paired(drum([1.5, -1.5, z], 0.13, 2.1, 6, TIMBER)))];
}

/** 3 m wide and 4 m along Z, and open at both ends. Its light belongs at [0, 2.5, 0]. */
export function ferry(dice: Dice): Shape[] {
  const side = [
    box([1.42, -0.3, 0], [0.2, 0.8, 4], PAINTED_WOOD),
    ...[-1.85, 1.85].map((z) => box([1.42, 0.5, z], [0.12, 1, 0.12], TIMBER)),
    ...[0.5, 0.92].map((y) => box([1.42, y, 0], [0.07, 0.08, 3.7], WAX)),
    box([1.42, 1.55, 0], [0.12, 3.1, 0.12], TIMBER),
    place(box([0, 0, 0], [1.7, 0.12, 0.14], CRIMSON), [0.8, 3.2, 0], [0, 0, -14]),
  ];
  return [
    deck(dice, 2.7, 4),
    box([0, -0.5, 0], [2.7, 0.5, 3.9], TIMBER),
    paired(side.flat()),
    box([0, 3.2, 0], [0.03, 0.4, 0.03], IRON),
    place(ridingLight(), [0, 2.8, 0]),
  ];
}

/** A sailing boat that floats at Y = 0, with its bow toward +Z. Its floor is at Y = 0.15, and its lamp at [0, 1.7, 2]. */
export function boat(): Shape[] {
  const beams = [0.5, 0.8, 0.88, 0.62, 0];
  const strake = (width: number, y: number): Vector3[] =>
    beams.map((beam, rib) => new Vector3(-beam * width, y + 0.035 * (rib - 1.5) ** 2, rib - 1.9 + 0.12 * y * rib));
  const side = loft([strake(0.6, -0.2), strake(0.92, 0.25), strake(1, 0.45), strake(1.03, 0.55)], (row) =>
    cycle([CRIMSON, WAX, TIMBER], row),
  );
  // biome-ignore format: one outline a line
  const [floor, sail] = [
    polygon([[0, 0.15, -1.9], [0, 0.15, 1.9], [0.5, 0.15, 1.1], [0.76, 0.15, 0.1], [0.68, 0.15, -0.9], [0.4, 0.15, -1.9]], PLANKS[1]),
    polygon([[0, 2, 0.75], [0.5, 2.15, -1.7], [0, 5, 0.75]], 0xd9825a),
  ];
  return [
    paired([...twoSided(side), ...floor]),
    box([0, 0.25, -1.9], [0.95, 0.7, 0.06], CRIMSON),
    drum([0, 0.1, 0.8], 0.06, 5.1, 4, TIMBER),
    twoSided(sail),
    box([0, 1, 2], [0.05, 1.1, 0.05], TIMBER),
    place(ridingLight(), [0, 1.7, 2]),
  ];
}

/** A pair, each 4 m from the origin, so that spinning the model swims them round it. */
export function swans(): Shape[] {
  // biome-ignore format: one limb a line
  const swan = [
    tube([[0, 0.3, -0.55, 0], [0, 0.12, -0.25, 0.22, 0.17], [0, 0.06, 0.15, 0.22, 0.16], [0, 0.1, 0.4, 0]], 5, 0xffffff),
    tube([[0, 0.1, 0.28, 0.07], [0, 0.35, 0.36, 0.045], [0, 0.58, 0.28, 0.04]], 4, 0xffffff),
    ellipsoid([0, 0.6, 0.32], [0.05, 0.055, 0.09], 4, 0xffffff),
    place(lathe([[0.03, 0], [0, 0.12]], 3, OCHRE), [0, 0.59, 0.38], [105, 0, 0]),
  ].flat();
  return [place(swan, [-4, 0, 0]), place(place(swan, [-4.5, 0, 0]), [0, 0, 0], [0, -18, 0])];
}
