// What is seen only from afar.

import { Vector3 } from 'three';
import {
  around,
  box,
  ellipsoid,
  GLEAM,
  GLOW,
  lathe,
  loft,
  panel,
  place,
  type Shape,
  times,
  twoSided,
} from '../shapes.ts';
import type { Dice } from './dice.ts';
import { pyramid } from './masonry.ts';
import { PLASTER, SLATE, TIMBER } from './palette.ts';

/** A long, low bank, 60 m along X. */
export function cloud(dice: Dice): Shape[] {
  return times(4, (puff) => {
    const size = dice.between(0.7, 1.2);
    return ellipsoid(
      [13 * (puff - 1.5), dice.between(-1.6, 1.6), dice.between(-4, 4)],
      [17 * size, 1.7 * size, 7],
      6,
      0xffd0cc,
    );
  });
}

/** A crescent 2 m high, which faces +Z. */
export function moon(): Shape[] {
  const limb = (width: number): Vector3[] =>
    times(9, (step) => new Vector3(-width * Math.sin((Math.PI * step) / 8), -Math.cos((Math.PI * step) / 8), 0));
  return [twoSided(loft([limb(0.55), limb(1)], GLEAM))];
}

/** On a dome of 200 m. */
export function stars(dice: Dice): Shape[] {
  return times(70, () => {
    const size = dice.between(0.25, 0.6);
    return place(panel([0, 0, -200], size, size, GLEAM), [0, 0, 0], [dice.between(14, 65), dice.between(0, 360), 0]);
  });
}

/** A stand of far firs, about 24 m across. */
export function copse(dice: Dice): Shape[] {
  return times(12, () => {
    const height = dice.between(6, 11);
    // biome-ignore format: one profile a line
    return place(lathe([[height / 3.6, -2], [0, height]], 5, dice.pick([0x2c5045, 0x335a4c])), dice.spot(12));
  });
}

/** A few houses with lit windows, which face +Z. */
export function hamlet(dice: Dice): Shape[] {
  return times(5, (house) => {
    const height = dice.between(3, 5);
    const walls = [...box([0, height / 2, 0], [4.5, height, 4.5], PLASTER), ...pyramid([0, height, 0], 5.4, 3, SLATE)];
    const windows = [-1, 1].flatMap((x) => panel([x, height - 1.4, 2.4], 0.9, 1.2, GLOW));
    return place([...walls, ...windows], [6.5 * (house - 2), 0, dice.between(-3, 3)], [0, dice.between(-25, 25), 0]);
  });
}

/** The hub of its `sails` belongs at [0, 9, 2.4]. */
export function windmill(): Shape[] {
  // biome-ignore format: one profile a line
  const body = lathe([[2.9, -2], [1.7, 8.4], [2.1, 8.4], [1.4, 10], [0, 10.8]], 8, (row) => (row === 0 ? PLASTER : SLATE));
  return [body, panel([0, 4.4, 2.3], 0.7, 1.1, GLOW)];
}

/** They turn about Z. */
export function sails(): Shape[] {
  const sail = [...box([0, 3.2, 0], [0.2, 6.4, 0.2], TIMBER), ...box([0.75, 4, 0], [1.3, 4.6, 0.06], PLASTER)];
  return times(4, (arm) => place(sail, [0, 0, 0], [0, 0, 90 * arm]));
}

/** Paper lanterns adrift in a column of air, 50 m across and 24 m high. */
export function wishes(dice: Dice): Shape[] {
  // biome-ignore format: one profile a line
  const paper = lathe([[0, 0], [0.16, 0], [0.3, 0.5], [0, 0.68]], 5, (row) => (row === 0 ? GLEAM : GLOW));
  return [around(3, times(12, () => place(place(paper, dice.spot(25)), [0, dice.between(0, 24), 0])).flat())];
}
