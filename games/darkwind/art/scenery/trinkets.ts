// Small things that several models have.

import { box, GLOW, lathe, place, type Shape, type Triple } from '../shapes.ts';
import { WAX } from './palette.ts';

export function flame(base: Triple, height: number, color = GLOW): Shape {
  // biome-ignore format: one profile a line
  return place(lathe([[0, 0], [0.24, 0.25], [0, 1]], 5, color), base, [0, 0, 0], [height, height, height]);
}

export function candle([x, y, z]: Triple, height: number): Shape {
  return [...box([x, y + height / 2, z], [0.05, height, 0.05], WAX), ...flame([x, y + height, z], 0.09)];
}

export function jug(base: Triple, size: number, color: number): Shape {
  // biome-ignore format: one profile a line
  const profile = [[0.22, 0], [0.38, 0.4], [0.16, 0.8], [0.22, 1], [0, 0.9]] as const;
  return place(lathe(profile, 7, color), base, [0, 0, 0], [size, size, size]);
}
