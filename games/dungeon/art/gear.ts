// What heroes carry, and what they pick up. A blade's grip is at the origin, and it points up.

import { around, box, drum, ellipsoid, lathe, paired, place, type Shape } from '../../darkwind/art/shapes.ts';
import { spike } from './forms.ts';
import { DARK_WOOD, GOLD, IRON, SHINES, STEEL, WOOD } from './palette.ts';

export function sword(length: number, metal: number, hilt: number): Shape {
  // biome-ignore format: one profile a line
  const blade = lathe([[0.055, 0.1], [0.07, length * 0.8], [0, length]], 4, metal);
  return [
    ...place(blade, [0, 0, 0], [0, 0, 0], [1, 1, 0.35]),
    ...box([0, 0.09, 0], [0.26, 0.045, 0.06], hilt),
    ...drum([0, -0.1, 0], 0.022, 0.18, 5, DARK_WOOD),
    ...ellipsoid([0, -0.11, 0], [0.04, 0.04, 0.04], 4, hilt),
  ];
}

/** It faces +Z. */
export function shield(face: number, rim: number): Shape {
  // biome-ignore format: one profile a line
  const disc = lathe([[0, -0.02], [0.27, -0.02], [0.27, 0.03], [0.22, 0.03], [0.07, 0.06], [0, 0.12]], 8, (row) =>
    row === 0 ? WOOD : row === 3 ? face : rim);
  return place(disc, [0, 0, 0], [90, 0, 0]);
}

export function coins(): Shape[] {
  // biome-ignore format: one profile a line
  const half = lathe([[0.26, 0], [0.26, 0.04], [0.19, 0.04], [0, 0.04]], 10, (row) => (row === 2 ? SHINES.flame : GOLD));
  return [around(2, place(half, [0, 0.5, 0], [90, 0, 0]))];
}

export function heart(): Shape[] {
  const pink = SHINES.rose;
  const point = place(spike([0, 0, 0], 0.3, 0.48, pink), [0, 0.74, 0], [180, 0, 0], [1, 1, 0.5]);
  return [paired(ellipsoid([0.14, 0.74, 0], [0.18, 0.18, 0.14], 6, pink)), point];
}

export function brassKey(): Shape[] {
  const bow = around(6, box([0, 0, 0.17], [0.23, 0.07, 0.07], SHINES.flame));
  return [
    place(bow, [0, 1.15, 0], [90, 0, 0]),
    box([0, 0.7, 0], [0.07, 0.6, 0.07], SHINES.flame),
    ...[0.44, 0.58].map((y) => box([0.11, y, 0], [0.18, 0.07, 0.07], SHINES.flame)),
  ];
}

export const WIELDED: Record<string, () => Shape[]> = {
  'iron-sword': () => [sword(0.7, 0x8c8c94, IRON)],
  'steel-sword': () => [sword(0.85, STEEL, GOLD)],
  'ember-sword': () => [sword(0.95, SHINES.ember, IRON)],
  'star-sword': () => [sword(1.1, SHINES.teal, GOLD)],
  'oak-shield': () => [shield(WOOD, IRON)],
  'steel-shield': () => [shield(0x2f5c9c, STEEL)],
  'sun-shield': () => [shield(GOLD, SHINES.flame)],
};
