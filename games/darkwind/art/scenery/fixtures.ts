// Things that stand in the garden.

import { around, box, GLOW, lathe, paired, place, type Shape, times } from '../shapes.ts';
import type { Dice } from './dice.ts';
import { pyramid } from './masonry.ts';
import { IRON, PAINTED_WOOD, PLANKS, TIMBER } from './palette.ts';

/** Its light belongs at Y = 2.45. */
export function lamp(): Shape[] {
  // biome-ignore format: one profile a line
  const [post, glass] = [
    lathe([[0.15, 0], [0.13, 0.35], [0.055, 0.5], [0.04, 2.1], [0.15, 2.24], [0, 2.24]], 6, IRON),
    lathe([[0.15, 2.24], [0.24, 2.64]], 4, GLOW),
  ];
  const bar = place(box([0, 0, 0], [0.03, 0.42, 0.03], IRON), [0, 2.44, 0.195], [12.7, 0, 0]);
  return [post, place([...glass, ...around(4, bar)], [0, 0, 0], [0, 45, 0]), pyramid([0, 2.64, 0], 0.5, 0.24, IRON)];
}

/** Faces +Z. */
export function bench(): Shape[] {
  return [
    box([0, 0.42, 0], [1.7, 0.06, 0.46], PLANKS[0]),
    ...[0.62, 0.82].map((y) => box([0, y, -0.22], [1.7, 0.14, 0.04], PLANKS[2])),
    paired([...box([0.7, 0.2, 0.17], [0.07, 0.4, 0.07], IRON), ...box([0.7, 0.45, -0.26], [0.07, 0.9, 0.06], IRON)]),
  ];
}

/** A raft, 2 m square and 0.2 m high. It has no rails, so that it cannot pin a wader against the bank. */
export function ferry(dice: Dice): Shape[] {
  return [
    ...times(7, (plank) => box([0, 0.15, 0.286 * (plank - 3)], [1.76, 0.1, 0.286], dice.pick(PLANKS))),
    box([0, 0.05, 0], [1.76, 0.1, 1.9], TIMBER),
    paired(box([0.94, 0.1, 0], [0.12, 0.2, 2], PAINTED_WOOD)),
  ];
}

/** Six metres of small lamps on a cord that sags between two hooks at Y = 0. */
export function festoon(): Shape[] {
  const height = (x: number): number => 0.06 * (x * x - 9);
  // biome-ignore format: one profile a line
  const bulb = lathe([[0, -0.19], [0.065, -0.1], [0, 0]], 4, GLOW);
  return times(10, (span) => {
    const x = 0.6 * span - 2.7;
    const slope = (Math.atan(0.12 * x) * 180) / Math.PI;
    return place(
      [...place(box([0, 0, 0], [0.64, 0.018, 0.018], IRON), [0, 0, 0], [0, 0, slope]), ...bulb],
      [x, height(x), 0],
    );
  });
}
