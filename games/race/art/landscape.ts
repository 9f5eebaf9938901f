// What is only looked at.

import type { Document } from '@gltf-transform/core';
import { Vector3 } from 'three';
import { Dice } from '../../darkwind/art/scenery/dice.ts';
import {
  around,
  cycle,
  drum,
  ellipsoid,
  lathe,
  paired,
  place,
  polygon,
  type Shape,
  type Triple,
  TURN,
  times,
  tube,
  twoSided,
} from '../../darkwind/art/shapes.ts';
import { disc, patch } from './ground.ts';
import { model } from './model.ts';
import { LAVA, NEON, SAND, THEMES, WHITE } from './palette.ts';

const TILE = 48;
const CELLS = 8;
const TILES = 11;

/** Plates of crust on a bright sea, 528 m each way. One tile repeats, so it is a small file. */
export function lava(): Document {
  const dice = new Dice();
  const cell = TILE / CELLS;
  const nudges = times(CELLS, () => times(CELLS, () => new Vector3(...dice.spot(cell * 0.42))));
  const corner = (column: number, row: number): Vector3 =>
    new Vector3(column * cell - TILE / 2, 0.12, row * cell - TILE / 2).add(cycle(cycle(nudges, column), row));
  const plates = times(CELLS * CELLS, (index): Shape => {
    const [column, row] = [index % CELLS, Math.floor(index / CELLS)];
    const quad = [corner(column, row + 1), corner(column + 1, row + 1), corner(column + 1, row), corner(column, row)];
    const middle = quad.reduce((sum, point) => sum.addScaledVector(point, 0.25), new Vector3());
    const corners = quad.flatMap((point, at) =>
      [-1, 1].map((side) =>
        point
          .clone()
          .lerp(cycle(quad, at + side), 0.16)
          .lerp(middle, 0.06),
      ),
    );
    return [{ corners, color: dice.pick([LAVA.hot, LAVA.warm, LAVA.warm, LAVA.cool]) }];
  });
  const offset = (index: number): number => (index - (TILES - 1) / 2) * TILE;
  const spots = times(TILES * TILES, (tile): Triple => [offset(tile % TILES), 0, offset(Math.floor(tile / TILES))]);
  return model([patch(0, 0, 0, TILE, TILE, LAVA.seam), ...plates], spots);
}

/** A ring of mountains round the lava. */
export function caldera(): Document {
  const dice = new Dice();
  const peaks = times(26, (index) => {
    const [angle, radius, height] = [(TURN * index) / 26, dice.between(38, 56), dice.between(26, 66)];
    // biome-ignore format: one profile a line
    const peak = lathe([[radius, -6], [radius * 0.5, height * 0.45], [radius * 0.16, height], [0, height * 0.9]], 6, () =>
      dice.pick([0x6a4a66, 0x5a3e5e, 0x7a566a]));
    return place(dice.roughen(peak, 4), [Math.sin(angle) * 235, 0, Math.cos(angle) * 235]);
  });
  return model(peaks);
}

export function puff(): Document {
  const dice = new Dice();
  const lumps = [3, 5, 4.2, 2.6].map((size, index) =>
    ellipsoid([index * 4.5 - 7, size / 3, 0], [size, size * 0.6, size], 7, WHITE),
  );
  return model([dice.roughen(lumps.flat(), 0.3)]);
}

function palmTree(): Shape {
  const stations = times(7, (ring) => [0, ring * 0.8, ring * ring * 0.03, 0.3 - ring * 0.025] as const);
  // biome-ignore format: one outline a line
  const frond = twoSided(paired([
    ...polygon([[0, 0, 0], [0, 0.6, 1.4], [0.55, 0.3, 1.3]], 0x2fb54a),
    ...polygon([[0, 0.6, 1.4], [0, -0.5, 3], [0.55, 0.3, 1.3]], 0x58d04c),
  ]));
  return [...tube(stations, 5, (row) => cycle([0xb98550, 0x9a6a40], row)), ...place(around(7, frond), [0, 4.8, 1.08])];
}

export const palm = (): Document => model([palmTree()]);

export function palmIslet(): Document {
  const small = place(palmTree(), [-1.2, 0, -0.6], [0, 200, 0], [0.7, 0.7, 0.7]);
  return model([...disc(SAND, 3.4, 7), place(palmTree(), [0.8, 0, 0.4]), small]);
}

export function chimneys(): Document {
  const stack = (x: number, z: number, radius: number, bands: number): Shape => {
    const profile = times(bands + 1, (band) => [radius * (1 - band * 0.035), band * 2] as const);
    const paint = (row: number): number => (row < bands - 4 ? 0x4a5068 : cycle([0xd8402c, 0xf0e8e0], bands - row));
    const mouth = drum([0, bands * 2, 0], radius * (0.95 - bands * 0.035), 0.3, 8, LAVA.seam);
    return place([...lathe(profile, 8, paint), ...mouth], [x, 0, z]);
  };
  return model([drum([0, -1, 0], 6, 3, 6, 0x3c4058, 5.4), stack(-2, 0, 2, 10), stack(2.2, 1, 1.6, 7)]);
}

export function crystals(): Document {
  const dice = new Dice();
  const shard = (height: number): Shape =>
    // biome-ignore format: one profile a line
    lathe([[height * 0.08, 0], [height * 0.14, height * 0.75], [0, height]], 5, (row, column) =>
      row ? cycle([NEON.blue, 0xa0e8ff], column) : cycle([NEON.violet, 0x6a50d0, 0x4a80e0], column));
  const ring = times(5, (index) => place(shard(dice.between(3, 6)), [0, 0, 0], [dice.between(22, 40), index * 72, 0]));
  return model([dice.roughen(drum([0, -1, 0], 3, 1.8, 7, 0x382e64, 1.8), 0.25), shard(9), ...ring]);
}

/** The rock in the middle of a course. Its top, 20 m up, is hidden by a deck. */
export function pinnacle(): Document {
  const dice = new Dice();
  const profile = [14, 10, 8.5, 6, 5.2, 3.4].map((radius, ring) => [radius, ring * 4] as const);
  const rock = lathe(profile, 9, () => dice.pick([...THEMES.star.rock, ...THEMES.star.rock, NEON.violet]));
  return model([dice.roughen(rock, 0.7)]);
}
