// Images as functions of a position, which runs from 0 to 1 rightward and downward.

import { MathUtils } from 'three';

/** Channels from 0 to 1: one for grey, three for colour, or four with opacity. */
export type Pixel = number[];

export interface Painting {
  width: number;
  height: number;
  /** For each channel. A heightmap has 16. */
  bits?: 8 | 16;
  at(u: number, v: number): Pixel;
}

export const { clamp, lerp, smoothstep } = MathUtils;

export function rgb(hex: number): Pixel {
  return [16, 8, 0].map((shift) => ((hex >> shift) & 255) / 255);
}

export function mix(from: Pixel, to: Pixel, share: number): Pixel {
  return from.map((channel, index) => lerp(channel, to[index] ?? 0, clamp(share, 0, 1)));
}

/** From 0 to 1, and the same for the same whole numbers. */
export function hash(x: number, y: number): number {
  const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 1, 0x165667b1);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return (Math.imul(again ^ (again >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** Smooth, with so many bumps each way. It tiles. */
export function noise(u: number, v: number, across: number, down = across): number {
  const [x, y] = [u * across, v * down];
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const corner = (right: number, below: number): number =>
    hash(MathUtils.euclideanModulo(left + right, across) + 131 * across, MathUtils.euclideanModulo(top + below, down));
  const [s, t] = [smoothstep(x - left, 0, 1), smoothstep(y - top, 0, 1)];
  return lerp(lerp(corner(0, 0), corner(1, 0), s), lerp(corner(0, 1), corner(1, 1), s), t);
}

/** Noise upon finer and fainter noise. */
export function rough(u: number, v: number, across: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0; octave < octaves; octave++) sum += noise(u, v, across << octave) / 2 ** octave;
  return sum / (2 - 2 ** (1 - octaves));
}

/** The normal map of a relief, whose heights are in widths of the image. */
export function bumps(side: number, heightAt: (u: number, v: number) => number): Painting {
  const at = (u: number, v: number): Pixel => {
    const slope = (du: number, dv: number): number =>
      ((heightAt(u + du / side, v + dv / side) - heightAt(u - du / side, v - dv / side)) * side) / 2;
    const normal = [-slope(1, 0), slope(0, 1), 1];
    return normal.map((part) => 0.5 + part / Math.hypot(...normal) / 2);
  };
  return { width: side, height: side, at };
}
