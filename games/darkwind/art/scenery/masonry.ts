// Walls and paving.

import { around, box, cycle, lathe, panel, place, polygon, type Shape, type Triple, TURN, times } from '../shapes.ts';
import type { Dice } from './dice.ts';
import { DRESSED_STONE, MORTAR, STONES } from './palette.ts';

export interface Bond {
  readonly block: readonly [width: number, height: number];
  readonly joint: number;
  readonly colors: readonly number[];
}

export const RUBBLE: Bond = { block: [0.95, 0.4], joint: 0.04, colors: STONES };
const BRICK: Bond = { block: [0.5, 0.2], joint: 0.022, colors: [0xb5573f, 0xbd6045, 0xad503b] };

/** Staggered courses that face +Z, centred on X = 0 and rising from Y = 0. */
export function courses(dice: Dice, width: number, height: number, { block, joint, colors }: Bond): Shape {
  const [columns, rows] = [Math.round(width / block[0]), Math.round(height / block[1])];
  return times(rows, (row) => {
    const stagger = row % 2;
    const seams = times(
      columns - 1 + stagger,
      (seam) => (seam + 1 - stagger / 2 + dice.between(-0.12, 0.12)) / columns,
    );
    const edges = [0, ...seams, 1].map((share) => (share - 0.5) * width);
    return edges.slice(1).flatMap((right, index) => {
      const left = cycle(edges, index);
      const center: Triple = [(left + right) / 2, ((row + 0.5) * height) / rows, 0];
      return panel(center, right - left - joint, height / rows - joint, dice.pick(colors));
    });
  }).flat();
}

/** A square-based point, as on a pier or a lamp. */
export function pyramid(base: Triple, width: number, height: number, color: number): Shape {
  const profile = [
    [0, 0],
    [width * Math.SQRT1_2, 0],
    [0, height],
  ] as const;
  return place(lathe(profile, 4, color), base, [0, 45, 0]);
}

/** Six metres of wall, with a pier at its -X end. */
export function wall(dice: Dice): Shape[] {
  return [
    box([0, 1.2, 0], [6, 2.4, 0.44], MORTAR),
    around(2, place(courses(dice, 6, 2.4, RUBBLE), [0, 0, 0.235])),
    box([0, 2.47, 0], [6, 0.14, 0.6], DRESSED_STONE),
    box([-3, 1.4, 0], [0.66, 2.8, 0.66], STONES[2]),
    pyramid([-3, 2.8, 0], 0.8, 0.35, DRESSED_STONE),
  ];
}

/** Facing for both sides of a wall of 4 by 2 m, squeezed to the 1 m cube so that it scales with a box shape. */
export function brickwork(dice: Dice): Shape[] {
  return [around(2, place(courses(dice, 4, 2, BRICK), [0, -0.5, 0.52], [0, 0, 0], [0.25, 0.5, 1]))];
}

/** Two metres of stone railing. */
export function balustrade(): Shape[] {
  // biome-ignore format: one profile a line
  const baluster = lathe([[0.05, 0], [0.095, 0.2], [0.04, 0.5], [0.06, 0.7]], 5, DRESSED_STONE);
  return [
    ...times(5, (index) => place(baluster, [0.4 * index - 0.8, 0, 0])),
    box([0, 0.75, 0], [2, 0.1, 0.24], DRESSED_STONE),
  ];
}

/** Worn flagstones, 2 m square. They lie a little above the ground that they decorate. */
export function flagstones(dice: Dice): Shape[] {
  const stones = place(courses(dice, 2, 2, { block: [0.7, 0.5], joint: 0.07, colors: STONES }), [0, 0, 1], [-90, 0, 0]);
  return [place(dice.roughen(stones, 0.025), [0, 0.015, 0], [0, 0, 0], [1, 0, 1])];
}

/** Rings of paving, 8 m across, round a compass star. */
export function plaza(dice: Dice): Shape[] {
  const at = (radius: number, turns: number, y = 0.03): Triple => [
    radius * Math.sin(TURN * turns),
    y,
    radius * Math.cos(TURN * turns),
  ];
  const rings = times(5, (ring) => {
    const [inner, outer, count] = [1.3 + ring * 0.54, 1.8 + ring * 0.54, 14 + ring * 4];
    const joint = 0.02 / (TURN * inner);
    return times(count, (stone) => {
      const [from, to] = [(stone + ring / 2) / count + joint, (stone + ring / 2 + 1) / count - joint];
      const color = dice.pick(ring === 3 ? [0xa87a66, 0x9c705f] : STONES);
      return polygon([at(inner, from), at(outer, from), at(outer, to), at(inner, to)], color);
    });
  });
  const disc = (radius: number, y: number, color: number): Shape =>
    polygon(
      times(28, (corner) => at(radius, corner / 28, y)),
      color,
    );
  const ray = [
    ...polygon([at(0, 0, 0.04), at(0.36, -0.125, 0.04), at(1.15, 0, 0.04)], 0xe0d2b4),
    ...polygon([at(0, 0, 0.04), at(1.15, 0, 0.04), at(0.36, 0.125, 0.04)], 0xbfa77c),
  ];
  return [disc(4, 0.022, MORTAR), disc(1.25, 0.03, 0x66758c), around(4, ray), ...rings.flat()];
}
