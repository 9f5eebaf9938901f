// What heroes use and break. Each faces +Z.

import {
  around,
  box,
  drum,
  ellipsoid,
  lathe,
  paired,
  panel,
  place,
  type Shape,
  times,
} from '../../darkwind/art/shapes.ts';
import { flame, ring, scaled } from './forms.ts';
import { BASALT, BONE, CLAY, DARK_WOOD, GOLD, IRON, SHADOW, SHINES, STRAW, VELVET, WOOD } from './palette.ts';

export function campfire(): Shape[] {
  return [flame([0, 0, 0], 1.2)];
}

/** For the bowls of `pillars`. */
export function pillarFires(): Shape[] {
  return [around(4, flame([6, 2.5, 6], 1.3))];
}

export function urn(): Shape[] {
  // biome-ignore format: one profile a line
  const profile = [[0.22, 0], [0.42, 0.42], [0.42, 0.56], [0.18, 0.85], [0.27, 1], [0, 0.9]] as const;
  return [lathe(profile, 7, (row) => [CLAY, BONE, CLAY, CLAY, SHADOW][row] ?? CLAY)];
}

export function chest(): Shape[] {
  const lid = (radius: number, width: number, color: number): Shape =>
    place(drum([0, -width / 2, 0], radius, width, 8, color), [0, 0.6, 0], [0, 0, 90]);
  const band = [...box([0, 0.3, 0], [0.14, 0.6, 0.9], GOLD), ...lid(0.45, 0.14, GOLD)];
  return [
    box([0, 0.3, 0], [1.4, 0.6, 0.84], DARK_WOOD),
    lid(0.42, 1.38, WOOD),
    paired(place(band, [0.48, 0, 0])),
    box([0, 0.55, 0.44], [0.22, 0.28, 0.06], SHINES.flame),
  ];
}

export function dummy(): Shape[] {
  const target = [...ring(0.14, 0.24, 0, 8, VELVET), ...ring(0, 0.07, 0, 8, VELVET)];
  return [
    drum([0, 0, 0], 0.06, 1.4, 4, DARK_WOOD),
    box([0, 1.25, 0], [1.3, 0.1, 0.1], DARK_WOOD),
    ellipsoid([0, 1, 0], [0.36, 0.46, 0.26], 6, STRAW),
    place(target, [0, 1, 0.27], [90, 0, 0]),
    ellipsoid([0, 1.58, 0], [0.19, 0.2, 0.19], 5, STRAW),
    drum([0, 1.62, 0], 0.22, 0.22, 6, IRON, 0.15),
  ];
}

export function tablet(): Shape[] {
  return [
    box([0, 0.15, 0], [2.2, 0.3, 0.8], BASALT),
    box([0, 1.3, 0], [1.7, 2.2, 0.3], 0x5c5468),
    scaled(flame([0, 0, 0], 0.5), 1, [0, 2.4, 0]),
    ...times(5, (line) => panel([0, 2 - 0.3 * line, 0.16], 1.2 - 0.2 * (line % 3), 0.08, SHINES.flame)),
  ];
}

export function vent(): Shape[] {
  return [
    ring(0, 0.8, 0.03, 8, SHINES.ember),
    ring(0.8, 1.1, 0.05, 8, IRON),
    around(4, box([0, 0.04, 0.45], [0.3, 0.03, 0.9], IRON)),
  ];
}
