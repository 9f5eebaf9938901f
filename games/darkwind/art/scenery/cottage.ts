// A half-timbered house. Its front wall is at Z = 0 and faces +Z, and its doorway is at Z = 0.6.

import { around, box, GLOW, lathe, paired, panel, place, polygon, type Shape, type Triple } from '../shapes.ts';
import type { Dice } from './dice.ts';
import { type Bond, courses, RUBBLE } from './masonry.ts';
import { DRESSED_STONE, IRON, MORTAR, PAINTED_WOOD, PLASTER, STONES, TIMBER } from './palette.ts';
import { arch, porch } from './porch.ts';

const SLATES: Bond = { block: [0.75, 0.5], joint: 0.035, colors: [0x4f6788, 0x587294, 0x486080] };
const UNDER_SLATES = 0x37465e;

/** A roof at 45 degrees, with its ridge along X at the origin. */
function roof(dice: Dice, length: number, span: number): Shape {
  const slope = span * Math.SQRT1_2;
  const side = [
    ...box([0, -slope / 2, -0.08], [length, slope, 0.16], UNDER_SLATES),
    ...place(courses(dice, length, slope, SLATES), [0, -slope, 0.015]),
    ...paired(box([length / 2, -slope / 2, -0.08], [0.12, slope + 0.05, 0.3], TIMBER)),
  ];
  return [...around(2, place(side, [0, 0, 0], [-45, 0, 0])), ...box([0, 0, 0], [length + 0.2, 0.18, 0.24], TIMBER)];
}

/** The triangle of wall under a roof's end. */
function gable(width: number): Shape {
  // biome-ignore format: one outline a line
  return polygon([[-width / 2, 0, 0], [width / 2, 0, 0], [0, width / 2, 0]], PLASTER);
}

function beam(center: Triple, length: number, degrees: number): Shape {
  return place(box([0, 0, 0], [length, 0.16, 0.08], TIMBER), center, [0, 0, degrees]);
}

function litWindow(center: Triple): Shape {
  const parts = [
    panel([0, 0, 0.05], 1.04, 1.24, TIMBER),
    ...[-0.3, 0.3].map((y) => paired(panel([0.235, y * 0.95, 0.06], 0.41, 0.51, GLOW))),
    paired(box([0.72, 0, 0.05], [0.38, 1.2, 0.06], PAINTED_WOOD)),
    box([0, -0.67, 0.07], [1.25, 0.1, 0.18], DRESSED_STONE),
  ];
  return place(parts.flat(), center);
}

/** The tall middle bay, which stands 0.6 m proud of the front. */
function bay(dice: Dice): Shape {
  const parts = [
    porch(dice, 4),
    box([0, 3.7, -1.5], [4, 2.2, 3], PLASTER),
    place(gable(4), [0, 4.8, 0]),
    place(roof(dice, 4, 5), [0, 7, -1.6], [0, 90, 0]),
    box([0, 2.68, -0.4], [4.2, 0.22, 1], TIMBER),
    beam([0, 4.8, 0.01], 4, 0),
    paired([...beam([1.93, 3.7, 0], 2.2, 90), ...beam([1.47, 3.7, 0], 2.1, 68)]),
    litWindow([0, 3.8, 0]),
    place(arch(0.85, 1.05, 0.02, TIMBER), [0, 5.1, 0]),
    place(arch(0.6, 0.8, 0.035, GLOW), [0, 5.22, 0]),
  ];
  return place(parts.flat(), [0, 0, 0.6]);
}

/** The timbers of the end that faces the mere. */
function endWall(dice: Dice): Shape {
  return [
    place(courses(dice, 5, 0.8, RUBBLE), [0, 0, 0.03]),
    panel([0, 0.4, 0.015], 5, 0.8, MORTAR),
    ...[0.86, 3.7].map((y) => beam([0, y, 0.01], 5, 0)),
    paired([...beam([2.43, 2.2, 0], 2.9, 90), ...beam([1.8, 2.3, 0], 3, 68)]),
    litWindow([0, 2.2, 0]),
    place(arch(0.85, 1.05, 0.02, TIMBER), [0, 4.1, 0]),
    place(arch(0.6, 0.8, 0.035, GLOW), [0, 4.22, 0]),
  ].flat();
}

function turret(): Shape {
  // biome-ignore format: one profile a line
  const [shaft, cap] = [
    lathe([[1.5, 0], [1.4, 4.4], [1.6, 4.7], [1.6, 4.9], [1.55, 4.9], [1.55, 6.8]], 10, (row) =>
      [STONES[0], STONES[3], TIMBER][row] ?? PLASTER),
    lathe([[0, 6.8], [2.05, 6.6], [1.3, 7.5], [0.6, 8.8], [0.05, 10.2], [0, 10.9]], 10, (row) =>
      [TIMBER, ...SLATES.colors][row] ?? IRON),
  ];
  const slit = [...arch(0.62, 1.1, 1.49, TIMBER), ...place(arch(0.42, 0.9, 1.5, GLOW), [0, 0.1, 0])];
  return [...place([...shaft, ...cap], [0, 0, 0], [0, 18, 0]), ...around(5, place(slit, [0, 5.25, 0]))];
}

export function cottage(dice: Dice): Shape[] {
  const wing = [
    place(courses(dice, 3, 0.8, RUBBLE), [3.5, 0, 0.03]),
    panel([3.5, 0.4, 0.015], 3, 0.8, MORTAR),
    beam([3.5, 0.86, 0.01], 3, 0),
    beam([3.5, 2.9, 0.01], 3, 0),
    beam([4.93, 2.2, 0], 2.8, 90),
    litWindow([3.45, 1.9, 0]),
    place(gable(5), [5, 3.7, -2.5], [0, 90, 0]),
  ];
  return [
    paired(box([3, 1.85, -2.5], [4, 3.7, 5], PLASTER)),
    box([0, 1.85, -3.5], [2, 3.7, 3], PLASTER),
    paired(wing.flat()),
    place(roof(dice, 10.8, 5.9), [0, 6.4, -2.5]),
    bay(dice),
    box([-3.6, 6.3, -2.2], [0.9, 2.6, 0.8], STONES[1]),
    box([-3.6, 7.6, -2.2], [1.1, 0.18, 1], DRESSED_STONE),
    place(turret(), [5.9, 0, -2.6]),
    place(endWall(dice), [-5, 0, -2.5], [0, -90, 0]),
  ];
}
