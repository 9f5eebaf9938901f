// The island's tower, inside and out, and the works round it.

import {
  around,
  box,
  cycle,
  drum,
  GLEAM,
  GLOW,
  insideOut,
  lathe,
  paired,
  place,
  type Shape,
  times,
} from '../shapes.ts';
import type { Dice } from './dice.ts';
import { courses, pyramid, RUBBLE } from './masonry.ts';
import {
  BRASS,
  CRIMSON,
  DRESSED_STONE,
  IRON,
  MORTAR,
  PLANKS,
  PLASTER,
  SLATE,
  SOOT,
  STONES,
  TIMBER,
} from './palette.ts';
import { arch, porch } from './porch.ts';
import { candle, flame } from './trinkets.ts';

const GALLERY_Y = 8;

/** Its doorway is at Z = 4.6 and faces +Z. Its gallery is at Y = 8, inside a parapet that can be jumped. */
export function tower(dice: Dice): Shape[] {
  const bands = [
    STONES[3],
    PLASTER,
    CRIMSON,
    PLASTER,
    DRESSED_STONE,
    DRESSED_STONE,
    DRESSED_STONE,
    STONES[1],
    STONES[0],
  ];
  // biome-ignore format: one profile a line
  const shaft = lathe(
    [[3, 0], [2.8, 2], [2.6, 4], [2.45, 5.5], [2.35, 7], [3.6, 7.9], [3.6, 8.7], [3.35, 8.7], [3.35, GALLERY_Y], [0, GALLERY_Y]],
    12,
    (row) => cycle(bands, row),
  );
  const slit = place(arch(0.45, 0.9, 0, GLOW), [0, 5.8, 2.42], [-4, 0, 0]);
  return [
    place(shaft, [0, 0, 0], [0, 15, 0]),
    around(4, slit),
    place([...porch(dice, 2.8), ...pyramid([0, 2.6, -1.3], 3.2, 1.1, SLATE)], [0, 0, 4.6]),
  ];
}

/** The open roof over the beacon's fire. It stands on the gallery. */
export function cupola(): Shape[] {
  // biome-ignore format: one profile a line
  const roof = lathe([[0, 3.7], [2.3, 3.4], [1.1, 4.2], [0.12, 5.3], [0, 6.3]], 6, (row) => cycle([TIMBER, SLATE, SLATE, BRASS], row));
  return [roof, around(6, box([0, 1.75, 1.5], [0.11, 3.5, 0.11], IRON))];
}

/** An iron bowl on a stone. Its `fire` belongs at the origin, 1 m above its foot. */
export function brazier(): Shape[] {
  // biome-ignore format: one profile a line
  const profile = [[0.5, -1], [0.42, -0.8], [0.24, -0.75], [0.2, -0.3], [0.5, -0.1], [0.56, 0.1], [0.46, 0.1], [0, 0]] as const;
  return [lathe(profile, 6, (row) => (row < 3 ? DRESSED_STONE : row < 6 ? IRON : SOOT))];
}

export function fire(): Shape[] {
  return [flame([0, 0, 0], 1.1, GLEAM), around(3, [...flame([0.17, 0, 0], 0.8), ...flame([-0.27, 0, 0], 0.5)])];
}

/** It hangs from the origin. */
export function bell(): Shape[] {
  // biome-ignore format: one profile a line
  return [lathe([[0, -0.35], [0.3, -0.55], [0.2, -0.4], [0.15, -0.14], [0.03, -0.06], [0.03, 0]], 8, BRASS), box([0, -0.75, 0], [0.025, 0.8, 0.025], PLASTER)];
}

/** A frame for a `bell`, which hangs at Y = 2.2. */
export function belfry(): Shape[] {
  const side = [
    ...box([0.55, 1.2, 0], [0.12, 2.4, 0.12], TIMBER),
    ...place(box([0.42, 0, 0], [0.92, 0.06, 0.6], SLATE), [0, 2.75, 0], [0, 0, -28]),
  ];
  return [paired(side), box([0, 2.25, 0], [1.1, 0.1, 0.1], TIMBER)];
}

/** 8 m of wall round an opening 2.4 m wide and 2.8 m high, with room above it for the `portcullis`. */
export function gatehouse(dice: Dice): Shape[] {
  const block = (x: number, y: number, width: number, height: number): Shape => [
    ...place(
      [
        ...box([0, height / 2, 0], [width, height, 0.9], MORTAR),
        ...around(2, place(courses(dice, width, height, RUBBLE), [0, 0, 0.465])),
      ],
      [x, y, 0],
    ),
    ...box([x, y + height + 0.07, 0], [width + 0.1, 0.14, 1.1], DRESSED_STONE),
  ];
  return [
    paired([...block(1.8, 0, 1.2, 5.2), ...block(3.2, 0, 1.6, 2.8), ...pyramid([1.8, 5.34, 0], 1.2, 0.7, SLATE)]),
    block(0, 2.8, 2.4, 1.6),
  ];
}

/** 2.4 by 2.8 m, centred on the origin. */
export function portcullis(): Shape[] {
  return [
    ...times(7, (bar) => box([0.36 * (bar - 3), 0, 0], [0.08, 2.8, 0.08], IRON)),
    ...times(4, (bar) => box([0, 0.7 * bar - 0.95, 0], [2.4, 0.09, 0.12], TIMBER)),
  ];
}

/** The tower's inside: a stair of 24 steps that winds from +X, by way of -Z, to a landing at +Z and Y = 4.8. */
export function stairwell(dice: Dice): Shape[] {
  // biome-ignore format: one profile a line
  const course = (): Shape => lathe([[5, 0], [5, 0.47]], 24, () => dice.pick(STONES));
  const wall = [
    ...times(19, (row) => place(course(), [0, 0.5 * row, 0], [0, 7.5 * row, 0])).flat(),
    ...drum([0, -0.2, 0], 5.08, 9.9, 24, TIMBER),
  ];
  const steps = times(24, (step) => {
    const tread = box([3.9, 0.2 * step + 0.1, 0], [2.3, 0.2, 1], dice.pick(PLANKS));
    const rail = [
      ...box([2.8, 0.2 * step + 0.6, 0], [0.07, 0.9, 0.07], TIMBER),
      ...place(box([0, 0, 0], [0.08, 0.08, 0.56], TIMBER), [2.8, 0.2 * step + 1.05, 0], [22, 0, 0]),
    ];
    const light =
      step % 4 === 2
        ? [...box([4.8, 0.2 * step + 1.5, 0], [0.3, 0.05, 0.2], IRON), ...candle([4.72, 0.2 * step + 1.52, 0], 0.22)]
        : [];
    return place([...tread, ...(step > 1 ? rail : []), ...light], [0, 0, 0], [0, 10 * step, 0]);
  });
  return [
    insideOut(wall),
    ...steps,
    box([0, 4.7, 3.7], [5, 0.2, 2.6], PLANKS[1]),
    drum([0, -0.4, 0], 5.4, 0.4, 12, STONES[3]),
    drum([0, 9.5, 0], 5.4, 0.4, 12, TIMBER),
  ];
}

/** A cogwheel 2 m across, which turns about Y. */
export function cog(): Shape[] {
  // biome-ignore format: one profile a line
  const rim = lathe([[0.72, -0.06], [0.9, -0.06], [0.9, 0.06], [0.72, 0.06], [0.72, -0.06]], 16, BRASS);
  return [
    rim,
    around(16, box([0, 0, 0.96], [0.16, 0.11, 0.18], BRASS)),
    around(3, box([0, 0, 0], [1.5, 0.06, 0.1], IRON)),
  ];
}
