// A hall is 24 m square inside, with a doorway to the north and the south. The passage to the next lies north of it.

import type { Dice } from '../../darkwind/art/scenery/dice.ts';
import { courses } from '../../darkwind/art/scenery/masonry.ts';
import { around, box, drum, paired, place, polygon, type Shape, times } from '../../darkwind/art/shapes.ts';
import { spike } from './forms.ts';
import { GOLD, IRON, type Stonework } from './palette.ts';

const MORTAR = 0x34303c;
const HEIGHT = 6;

/** All of it that is solid: few faces, for collision. */
export function shell(): Shape[] {
  return [
    box([0, -0.5, -4], [26, 1, 34], MORTAR),
    paired(box([12.5, HEIGHT / 2, 0], [1, HEIGHT, 26], MORTAR)),
    around(2, paired(box([8, HEIGHT / 2, 12.5], [8, HEIGHT, 1], MORTAR))),
    paired(box([5.5, HEIGHT / 2, -17], [1, HEIGHT, 8], MORTAR)),
  ];
}

function paving(dice: Dice, width: number, depth: number, z: number, colors: readonly number[]): Shape {
  const stones = courses(dice, width, depth, { block: [2, 1.5], joint: 0.07, colors });
  return place(stones, [0, 0.012, z + depth / 2], [-90, 0, 0]);
}

/** It faces +Z, on the plane Z = 0. */
function wallFace(dice: Dice, width: number, { walls, trim }: Stonework): Shape {
  return [
    ...place(courses(dice, width, HEIGHT, { block: [1.9, 0.86], joint: 0.07, colors: walls }), [0, 0, 0.02]),
    ...box([0, 0.2, 0], [width, 0.4, 0.24], trim),
    ...box([0, HEIGHT, -0.4], [width, 0.36, 1.3], trim),
  ];
}

function banner(cloth: number): Shape {
  // biome-ignore format: one outline a line
  return [
    ...polygon([[-0.75, 5.3, 0.1], [-0.75, 2.8, 0.1], [0, 2.2, 0.1], [0.75, 2.8, 0.1], [0.75, 5.3, 0.1]], cloth),
    ...polygon([[0, 4.6, 0.12], [-0.35, 4, 0.12], [0, 3.4, 0.12], [0.35, 4, 0.12]], GOLD),
    ...box([0, 5.3, 0.12], [1.9, 0.1, 0.1], IRON),
  ];
}

/** It is high enough for the camera to follow a traveler through. */
function archway(trim: number): Shape {
  const jamb = [...box([4.3, 3.2, 0], [0.8, 6.4, 1.4], trim), ...spike([4.3, 6.4, 0], 0.55, 1.5, trim)];
  const rafter = place(box([0, 0, 0], [4.5, 0.7, 1.2], trim), [2.1, 6.5, 0], [0, 0, -19]);
  return [...paired([...jamb, ...rafter]), ...box([0, 7.2, 0], [0.8, 1.2, 1.4], trim)];
}

/** The stones that are seen, over the shell. */
export function facing(dice: Dice, stonework: Stonework): Shape[] {
  const { floor, trim } = stonework;
  const pier = (x: number): Shape => box([x, 3.4, 0], [0.9, 6.8, 0.4], trim);
  const flags = paired(place(banner(stonework.banner), [8, 0, 0]));
  const side = [...wallFace(dice, 24, stonework), ...[-11.7, -4, 4, 11.7].flatMap(pier), ...banner(stonework.banner)];
  const end = [...paired(place(wallFace(dice, 8, stonework), [8, 0, 0])), ...flags];
  return [
    paving(dice, 24, 24, 0, floor),
    paving(dice, 10, 10, -17, floor),
    around(2, place(side, [-12, 0, 0], [0, 90, 0])),
    around(2, [...place(end, [0, 0, -12]), ...place(archway(trim), [0, 0, -12.5])]),
    paired(place(wallFace(dice, 8, stonework), [-5, 0, -17], [0, 90, 0])),
  ];
}

export function gate(): Shape[] {
  return [
    ...times(13, (bar) => box([0.6 * (bar - 6), 2.6, 0], [0.13, 5.2, 0.13], IRON)),
    ...times(13, (bar) => spike([0.6 * (bar - 6), 5.1, 0], 0.14, 0.5, GOLD)),
    ...[0.7, 2.6, 4.5].map((y) => box([0, y, 0], [8, 0.18, 0.2], IRON)),
  ];
}

/** Four of them, each under a fire bowl. */
export function pillars(): Shape[] {
  const stone = 0x8c8690;
  const pillar = [...drum([0, 0, 0], 0.62, 2.1, 6, stone, 0.42), ...drum([0, 2.1, 0], 0.4, 0.45, 6, IRON, 0.75)];
  return [around(4, place(pillar, [6, 0, 6]))];
}

/** The cavern's rocks, which stand behind the walls. */
export function crags(dice: Dice): Shape[] {
  return times(12, (crag) => {
    const x = (crag % 2 ? 1 : -1) * dice.between(20, 27);
    const rock = spike(
      [x, -2, 5.6 * (crag >> 1) - 18],
      dice.between(4, 6),
      dice.between(15, 30),
      dice.pick([0x403858, 0x4c4264]),
    );
    return dice.roughen(rock, 0.7);
  });
}
