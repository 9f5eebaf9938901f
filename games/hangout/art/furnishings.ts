// What stands on the terrace. Each stands on the origin, and faces +Z.

import type { Dice } from '../../darkwind/art/scenery/dice.ts';
import {
  BRASS,
  CRIMSON,
  INDIGO,
  IRON,
  PAINTED_WOOD,
  PLANKS,
  SOOT,
  STONES,
  TIMBER,
  WAX,
} from '../../darkwind/art/scenery/palette.ts';
import { candle } from '../../darkwind/art/scenery/trinkets.ts';
import {
  around,
  box,
  cycle,
  drum,
  ellipsoid,
  GLEAM,
  GLOW,
  lathe,
  paired,
  panel,
  place,
  type Shape,
  times,
} from '../../darkwind/art/shapes.ts';

const CURTAIN = [CRIMSON, 0x862f30] as const;

/** Boards, 32 by 28 m, that lie just over the ground which is walked on. */
export function boards(dice: Dice): Shape[] {
  return times(56, (row) => {
    const ends = [-16, ...times(4, (joint) => -16 + 6.4 * (joint + 1) + (row % 3) * 1.7 - 1.7), 16];
    return times(5, (index) => {
      const [from, to] = [cycle(ends, index), cycle(ends, index + 1)];
      const board = panel([0, 0, 0], to - from - 0.03, 0.47, dice.pick(PLANKS));
      return place(board, [(from + to) / 2, 0.01, 0.5 * row - 13.75], [-90, 0, 0]);
    }).flat();
  });
}

/** Four metres of it. */
export function railing(): Shape[] {
  return [
    box([-2, 0.55, 0], [0.14, 1.1, 0.14], TIMBER),
    box([0, 1.03, 0], [4, 0.07, 0.16], PLANKS[2]),
    ...[0.35, 0.68].map((y) => box([0, y, 0], [4, 0.05, 0.05], IRON)),
  ];
}

/** 10 by 5 m and 0.6 m high, with steps at both front corners, a wall for a screen, and curtains. */
export function rostrum(): Shape[] {
  const folds = times(6, (fold) =>
    drum([3.6 + 0.26 * fold, 0.6, -2.1 + 0.08 * (fold % 2)], 0.17, 4.2, 6, cycle(CURTAIN, fold)),
  );
  const steps = times(2, (step) => box([4, 0.1 + 0.1 * step, 3.1 - 0.4 * step], [2, 0.2 + 0.2 * step, 0.4], PLANKS[1]));
  return [
    box([0, 0.27, 0], [10, 0.54, 5], TIMBER),
    box([0, 0.57, 0], [10.1, 0.06, 5.04], PLANKS[2]),
    box([0, 2.6, -2.4], [10, 5.2, 0.2], INDIGO),
    box([0, 5, -2.1], [10.4, 0.6, 0.7], CRIMSON),
    box([0, 4.68, -1.74], [10.4, 0.07, 0.04], BRASS),
    paired([...folds.flat(), ...steps.flat()]),
    ...times(9, (lamp) => ellipsoid([0.7 * lamp - 2.8, 0.45, 2.52], [0.06, 0.06, 0.05], 6, GLEAM)),
  ];
}

export function lectern(): Shape[] {
  return [
    box([0, 0.03, 0], [0.55, 0.06, 0.45], TIMBER),
    box([0, 0.45, 0], [0.3, 0.9, 0.2], PAINTED_WOOD),
    place(box([0, 0, 0], [0.62, 0.05, 0.44], PLANKS[0]), [0, 0.93, 0], [-15, 0, 0]),
    place(box([0, 0, 0], [0.3, 0.01, 0.3], WAX), [0, 0.965, 0], [-15, 0, 0]),
  ];
}

/** Its seat is 0.45 m up. */
export function cafeChair(): Shape[] {
  return [
    drum([0, 0.4, 0], 0.24, 0.05, 10, PAINTED_WOOD),
    paired([
      ...box([0.16, 0.2, 0.15], [0.035, 0.4, 0.035], IRON),
      ...box([0.16, 0.42, -0.2], [0.035, 0.84, 0.035], IRON),
    ]),
    box([0, 0.76, -0.21], [0.42, 0.16, 0.03], PAINTED_WOOD),
  ];
}

export function cafeTable(): Shape[] {
  // biome-ignore format: one profile a line
  const leg = lathe([[0.3, 0], [0.05, 0.08], [0.04, 0.66], [0.14, 0.68]], 8, IRON);
  return [
    leg,
    drum([0, 0.68, 0], 0.58, 0.04, 14, WAX),
    candle([0, 0.72, 0], 0.1),
    drum([0.3, 0.72, 0.15], 0.045, 0.08, 6, CRIMSON),
  ];
}

/** 4.4 m square, under a striped awning. Its carpet shows how far it reaches. */
export function pavilion(): Shape[] {
  // biome-ignore format: one profile a line
  const awning = lathe([[0, 3.7], [3.2, 2.85], [3.3, 2.65], [3.3, 2.9], [0, 4.1]], 16, (_, column) => (column % 2 ? WAX : CRIMSON));
  return [
    box([0, 0.015, 0], [4.4, 0.03, 4.4], BRASS),
    box([0, 0.02, 0], [4.2, 0.04, 4.2], INDIGO),
    around(4, box([2.1, 1.45, 2.1], [0.14, 2.9, 0.14], TIMBER)),
    awning,
    box([0, 3.15, 0], [0.02, 1, 0.02], IRON),
    ellipsoid([0, 2.55, 0], [0.15, 0.19, 0.15], 8, GLOW),
  ];
}

export function firePit(dice: Dice): Shape[] {
  const stones = times(11, (index) =>
    place(ellipsoid([0, 0.14, 0.7], [0.22, 0.18, 0.16], 5, dice.pick(STONES)), [0, 0, 0], [0, (360 * index) / 11, 0]),
  );
  return [
    ...stones,
    drum([0, 0, 0], 0.66, 0.1, 10, SOOT),
    around(3, place(box([0, 0, 0], [0.12, 0.12, 0.8], TIMBER), [0.1, 0.2, 0], [14, 0, 0])),
  ];
}

/** Its seat is 0.45 m up. */
export function pouffe(): Shape[] {
  // biome-ignore format: one profile a line
  return [lathe([[0.26, 0], [0.33, 0.15], [0.33, 0.32], [0.25, 0.45], [0, 0.45]], 10, (row) => (row === 1 ? BRASS : CRIMSON))];
}

export function jukebox(): Shape[] {
  const arch = (radius: number, depth: number, color: number): Shape =>
    place(drum([0, 0, 0], radius, depth, 16, color), [0, 1.1, -0.3], [90, 0, 0]);
  return [
    box([0, 0.55, 0], [1, 1.1, 0.6], TIMBER),
    arch(0.5, 0.6, TIMBER),
    arch(0.43, 0.61, GLOW),
    arch(0.34, 0.62, SOOT),
    arch(0.08, 0.63, BRASS),
    box([0, 0.5, 0.31], [0.86, 0.9, 0.06], CRIMSON),
    ...times(5, (bar) => box([0.12 * bar - 0.24, 0.42, 0.35], [0.04, 0.56, 0.02], BRASS)),
    paired(box([0.46, 0.55, 0.31], [0.06, 1, 0.04], GLOW)),
  ];
}

/** A shelf of walkie-talkies. */
export function radioRack(): Shape[] {
  const radio = (x: number): Shape => [
    ...box([x, 1.03, 0], [0.12, 0.22, 0.06], 0xe0a82e),
    ...box([x + 0.04, 1.21, 0], [0.015, 0.16, 0.015], IRON),
    ...panel([x, 1.08, 0.032], 0.08, 0.05, GLEAM),
  ];
  return [
    paired(box([0.5, 0.45, 0], [0.06, 0.9, 0.36], TIMBER)),
    ...[0.3, 0.9].map((y) => box([0, y, 0], [1.1, 0.05, 0.4], PLANKS[0])),
    ...times(4, (index) => radio(0.24 * index - 0.36)),
  ];
}

/** For a poster of 1.5 by 2 m, whose middle is 1.6 m up. */
export function hoarding(): Shape[] {
  return [paired(box([0.86, 1.35, 0], [0.1, 2.7, 0.1], TIMBER)), box([0, 1.6, 0], [1.64, 2.14, 0.06], SOOT)];
}
