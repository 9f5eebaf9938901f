// What stands in each hall. It keeps to the walls or lies flat, to leave room for the fight.

import type { Dice } from '../../darkwind/art/scenery/dice.ts';
import {
  around,
  box,
  drum,
  ellipsoid,
  lathe,
  paired,
  panel,
  place,
  polygon,
  type Shape,
  type Triple,
  times,
  twoSided,
} from '../../darkwind/art/shapes.ts';
import { flame, ring, scaled, skull, spike } from './forms.ts';
import { sword } from './gear.ts';
import { BASALT, BONE, DARK_WOOD, GOLD, IRON, SHADOW, SHINES, STEEL, STONEWORK, VELVET, WOOD } from './palette.ts';

/** Copies of something that has its back to Z = 0, along both side walls. */
function alongWalls(spots: readonly number[], make: () => Shape): Shape {
  return [-1, 1].flatMap((side) => spots.flatMap((z) => place(make(), [12 * side, 0, z], [0, -90 * side, 0])));
}

function rug([x, , z]: Triple, width: number, depth: number, y: number, color: number): Shape {
  return place(panel([0, 0, 0], width, depth, color), [x, y, z], [-90, 0, 0]);
}

function tent(cloth: number): Shape {
  // biome-ignore format: one outline a line
  return [
    ...paired(twoSided(polygon([[1.9, 0, 1.8], [1.9, 0, -1.8], [0, 2.7, -1.8], [0, 2.7, 1.8]], cloth))),
    ...around(2, polygon([[-1.8, 0, 1.6], [1.8, 0, 1.6], [0, 2.6, 1.6]], BONE)),
    ...polygon([[-0.7, 0, 1.62], [0.7, 0, 1.62], [0, 2, 1.62]], SHADOW),
    ...around(2, drum([0, 0, 1.8], 0.06, 3.1, 4, DARK_WOOD)),
  ];
}

export function camp(dice: Dice): Shape[] {
  const crate = [
    ...box([0, 0.5, 0], [1, 1, 1], WOOD),
    ...around(4, box([0.46, 0.51, 0.46], [0.14, 1.04, 0.14], DARK_WOOD)),
  ];
  const log = place(drum([0, -0.9, 0], 0.22, 1.8, 6, DARK_WOOD), [0, 0.2, 0], [0, 0, 90]);
  const hearth = [
    ...dice.roughen(around(9, ellipsoid([0, 0.08, 0.85], [0.27, 0.2, 0.22], 4, 0x8c8690)), 0.04),
    ...around(3, scaled(log, 0.6)),
    ...place(log, [-2.1, 0, 0], [0, 80, 0]),
    ...place(log, [-0.4, 0, -2.1], [0, 10, 0]),
  ];
  const rubble = times(7, (rock) =>
    dice.roughen(
      ellipsoid([2.3 * (rock % 4) - 3.4 + 1.1 * (rock >> 2), 1 + 2.3 * (rock >> 2), 13], [1.8, 1.9, 1.1], 5, 0x6c6470),
      0.2,
    ),
  );
  return [
    place(hearth, [-4, 0, -1]),
    place(tent(0x2f5c9c), [-8.8, 0, -7.5], [0, 45, 0]),
    place(tent(VELVET), [-9.2, 0, 3], [0, 95, 0]),
    place(tent(0x4c9450), [8.8, 0, -8], [0, -40, 0]),
    ...[0, 1.2, 2.7].map((z) => place(crate, [10.8, 0, z - 3], [0, dice.between(0, 40), 0])),
    place(crate, [10.8, 1.03, -2.4], [0, 30, 0]),
    rug([0, 0, -4], 3, 16, 0.024, 0x2c4470),
    ...[-1.3, 1.3].map((x) => rug([x, 0, -4], 0.12, 16, 0.036, GOLD)),
    ...rubble,
  ];
}

export function cistern(dice: Dice): Shape[] {
  const { trim } = STONEWORK.cistern;
  const toadstool = (): Shape => {
    const cap = [...drum([0, 0, 0], 0.08, 0.6, 4, BONE), ...drum([0, 0.55, 0], 0.4, 0.25, 6, SHINES.teal, 0.14)];
    return scaled(cap, dice.between(0.6, 2), [dice.between(-1.3, 1.3), 0, dice.between(0.3, 0.9)]);
  };
  const spout = [
    ...place(drum([0, 0, 0], 0.8, 0.5, 8, trim), [0, 2.4, 0], [90, 0, 0]),
    ...place(drum([0, 0, 0], 0.6, 0.52, 8, SHADOW), [0, 2.4, 0], [90, 0, 0]),
    ...box([0, 1.05, 0.55], [0.6, 2.1, 0.1], 0x58b8c8),
  ];
  const clump = (): Shape => times(4, toadstool).flat();
  return [
    alongWalls([-8, 8], () => spout),
    alongWalls([-4.5, 1, 5], clump),
    paired(place(clump(), [6, 0, -12])),
    paired(box([8.9, 0.03, 0], [0.3, 0.06, 24], trim)),
    ring(3.5, 3.9, 0.05, 16, trim),
  ];
}

export function crypt(dice: Dice): Shape[] {
  const { trim } = STONEWORK.crypt;
  const candle = (): Shape => {
    const [x, z, height] = [dice.pick([-1, 1]) * dice.between(0.9, 1.3), dice.between(0.3, 1), dice.between(0.25, 0.8)];
    return [...drum([x, 0, z], 0.07, height, 4, BONE), ...spike([x, height, z], 0.06, 0.22, SHINES.violet)];
  };
  // biome-ignore format: one profile a line
  const coffin = place(lathe([[0.55, 0], [0.95, 2], [0.6, 2.8], [0, 2.8]], 4, trim), [0, 0, 0], [0, 45, 0]);
  const tomb = (): Shape => [
    ...place(coffin, [0, 0, 0.35], [0, 0, 0], [1, 1, 0.5]),
    ...scaled(skull(SHINES.violet), 1.5, [0, 1.75, 0.6]),
    ...times(3, candle).flat(),
  ];
  const bone = (): Shape =>
    place(box([0, 0.04, 0], [0.5, 0.06, 0.07], BONE), dice.spot(11), [0, dice.between(0, 180), 0]);
  return [
    alongWalls([-9.5, -6.3, -2, 2, 6.3, 9.5], tomb),
    ...times(22, bone),
    ring(3.9, 4.1, 0.03, 24, trim),
    around(2, ring(3.7, 3.9, 0.03, 3, trim)),
  ];
}

export function forge(): Shape[] {
  const furnace = [
    ...box([0, 1.5, 0.4], [3.4, 3, 0.9], BASALT),
    ...box([0, 3.1, 0.45], [3.8, 0.35, 1.1], IRON),
    ...drum([0, 3.2, 0], 1.1, 5, 6, BASALT, 0.7),
    ...panel([0, 1.1, 0.87], 2.2, 1.6, SHINES.ember),
    ...panel([0, 0.7, 0.89], 1.6, 0.8, SHINES.flame),
    ...times(5, (bar) => box([0.45 * (bar - 2), 1.1, 0.92], [0.1, 1.7, 0.08], IRON)).flat(),
  ];
  const rack = [
    ...box([0, 1.1, 0.3], [2.4, 0.12, 0.12], DARK_WOOD),
    ...times(4, (slot) =>
      place(scaled(sword(1, STEEL, IRON), 1.5), [0.55 * slot - 0.82, 1.5, 0.4], [0, 0, 180]),
    ).flat(),
  ];
  const grate = [
    ...rug([0, 0, 0], 0.9, 24, 0.024, SHINES.ember),
    ...times(40, (bar) => rug([0, 0, 0.6 * bar - 11.7], 1, 0.34, 0.04, IRON)).flat(),
  ];
  return [alongWalls([-8, 8], () => furnace), alongWalls([0], () => rack), paired(place(grate, [9.6, 0, 0]))];
}

export function throne(): Shape[] {
  const sentinel = [
    ...box([0, 0.7, 0.4], [1.5, 1.4, 1], BASALT),
    ...drum([0, 1.4, 0.3], 0.45, 2, 5, 0x78708c, 0.75),
    ...scaled(skull(SHINES.ember), 2.2, [0, 3.4, 0.35]),
    ...place(scaled(sword(1, STEEL, GOLD), 1.7), [0, 3, 1], [0, 0, 180]),
  ];
  const crown = [
    ...box([0, 0, 0], [4, 0.6, 0.4], GOLD),
    ...times(5, (point) => flame([0.85 * (point - 2), 0.2, 0], point % 2 ? 1.3 : 2)).flat(),
  ];
  return [
    alongWalls([-9, -6, -2, 2, 6, 9], () => sentinel),
    place(crown, [0, 8, -12.3]),
    ...[-8.7, 8.7].map((z) => rug([0, 0, z], 3.6, 6.6, 0.024, 0x5c2440)),
    ring(0, 5.6, 0.036, 16, 0x403a4c),
    ring(5.6, 5.9, 0.036, 16, STONEWORK.throne.trim),
    around(8, place(ring(0, 0.6, 0.05, 3, STONEWORK.throne.trim), [0, 0, 2.4], [0, 0, 0], [1, 1, 4])),
  ];
}

/** It closes the last passage. */
export function treasury(dice: Dice): Shape[] {
  const heap = (x: number): Shape => dice.roughen(drum([x, 0, 0.4], 1.7, dice.between(0.8, 1.4), 7, GOLD, 0.2), 0.12);
  const gem = (): Shape =>
    spike([dice.between(-4, 4), 0.2, dice.between(1.2, 1.9)], 0.14, 0.5, dice.pick([SHINES.teal, SHINES.violet]));
  return [
    box([0, 3, -0.5], [12, 6, 1], BASALT),
    box([0, 2.2, 0.2], [2.2, 4.4, 0.4], VELVET),
    paired([...drum([1.2, 0, 0.3], 0.25, 4.4, 5, GOLD), ...flame([1.2, 4.4, 0.3], 0.9)]),
    ...[-3.6, -2, 2, 3.6].map(heap),
    ...times(9, gem),
  ];
}
