// Things that stand in the garden.

import { around, box, drum, GLEAM, GLOW, lathe, paired, panel, place, type Shape, times } from '../shapes.ts';
import type { Dice } from './dice.ts';
import { pyramid } from './masonry.ts';
import { BRASS, IRON, PAINTED_WOOD, PLANKS, TIMBER, WAX } from './palette.ts';

/** Its light belongs at Y = 2.45. */
export function lamp(): Shape[] {
  // biome-ignore format: one profile a line
  const [post, glass] = [
    lathe([[0.15, 0], [0.13, 0.35], [0.055, 0.5], [0.04, 2.1], [0.15, 2.24], [0, 2.24]], 6, IRON),
    lathe([[0.15, 2.24], [0.24, 2.64]], 4, GLOW),
  ];
  const bar = place(box([0, 0, 0], [0.03, 0.42, 0.03], IRON), [0, 2.44, 0.195], [12.7, 0, 0]);
  return [post, place([...glass, ...around(4, bar)], [0, 0, 0], [0, 45, 0]), pyramid([0, 2.64, 0], 0.5, 0.24, IRON)];
}

/** Faces +Z. */
export function bench(): Shape[] {
  return [
    box([0, 0.42, 0], [1.7, 0.06, 0.46], PLANKS[0]),
    ...[0.62, 0.82].map((y) => box([0, y, -0.22], [1.7, 0.14, 0.04], PLANKS[2])),
    paired([...box([0.7, 0.2, 0.17], [0.07, 0.4, 0.07], IRON), ...box([0.7, 0.45, -0.26], [0.07, 0.9, 0.06], IRON)]),
  ];
}

/** Six metres of small lamps on a cord that sags between two hooks at Y = 0. */
export function festoon(): Shape[] {
  const height = (x: number): number => 0.06 * (x * x - 9);
  // biome-ignore format: one profile a line
  const bulb = lathe([[0, -0.19], [0.065, -0.1], [0, 0]], 4, GLOW);
  return times(10, (span) => {
    const x = 0.6 * span - 2.7;
    const slope = (Math.atan(0.12 * x) * 180) / Math.PI;
    return place(
      [...place(box([0, 0, 0], [0.64, 0.018, 0.018], IRON), [0, 0, 0], [0, 0, slope]), ...bulb],
      [x, height(x), 0],
    );
  });
}

/** A leaf of 1.3 by 2.2 m, centred on the origin, with its hinges at -X. */
export function door(): Shape[] {
  const boards = times(4, (board) =>
    box([0.325 * (board - 1.5), 0, 0], [0.325, 2.2, 0.07], board % 2 ? PAINTED_WOOD : 0x2f6c70),
  );
  return [
    ...boards,
    ...[-0.7, 0.1].map((y) => box([-0.2, y, 0], [0.9, 0.07, 0.1], IRON)),
    box([0.5, -0.15, 0], [0.08, 0.08, 0.2], BRASS),
    box([0, 0.62, 0], [0.52, 0.46, 0.09], TIMBER),
    around(2, paired(panel([0.11, 0.62, 0.055], 0.18, 0.34, GLOW))),
  ];
}

/** A garden gate, 2 m wide and centred on the origin. */
export function wicket(): Shape[] {
  const pale = (x: number): Shape => box([x, 0.06 - 0.08 * x * x, 0], [0.13, 1.02 - 0.16 * x * x, 0.04], PAINTED_WOOD);
  return [
    ...times(8, (index) => pale(0.26 * (index - 3.5))),
    ...[-0.25, 0.25].map((y) => box([0, y, 0], [2, 0.08, 0.08], TIMBER)),
  ];
}

/** A notice under a little roof. It faces +Z, and its post's foot is 1 m below the origin. */
export function notice(dice: Dice): Shape[] {
  return [
    box([0, -0.3, -0.06], [0.1, 1.4, 0.1], TIMBER),
    box([0, 0.15, 0], [0.8, 0.6, 0.05], PLANKS[1]),
    panel([0, 0.15, 0.035], 0.6, 0.44, WAX),
    ...times(4, (line) => panel([0, 0.29 - 0.09 * line, 0.045], dice.between(0.28, 0.48), 0.025, IRON)),
    paired(place(box([0.25, 0, 0], [0.54, 0.04, 0.26], TIMBER), [0, 0.62, 0], [0, 0, -22])),
  ];
}

/** Half a metre each way, and centred on the origin. */
export function crate(): Shape[] {
  const side = [0.22, -0.22].flatMap((y) => box([0, y, 0.235], [0.5, 0.06, 0.03], TIMBER));
  const brace = place(box([0, 0, 0], [0.6, 0.06, 0.02], TIMBER), [0, 0, 0.235], [0, 0, 45]);
  return [box([0, 0, 0], [0.46, 0.48, 0.46], PLANKS[2]), around(4, [...side, ...brace])];
}

export function barrel(): Shape[] {
  // biome-ignore format: one profile a line
  const staves = [[0.3, 0], [0.35, 0.18], [0.365, 0.24], [0.39, 0.45], [0.365, 0.66], [0.35, 0.72], [0.3, 0.9], [0, 0.86]] as const;
  return [lathe(staves, 8, (row) => (row === 1 || row === 4 ? IRON : PLANKS[1]))];
}

/** It stands on the origin. */
export function hourglass(): Shape[] {
  // biome-ignore format: one profile a line
  const glass = lathe([[0.12, 0.04], [0.11, 0.15], [0.015, 0.26], [0.11, 0.37], [0.12, 0.48]], 6, (row) => (row < 2 ? GLOW : 0xbcd2e6));
  return [
    glass,
    ...[0, 0.48].map((y) => drum([0, y, 0], 0.18, 0.04, 6, TIMBER)),
    around(3, box([0, 0.26, 0.15], [0.02, 0.46, 0.02], BRASS)),
  ];
}

/** A swarm about 8 m across, to be spun slowly. */
export function fireflies(dice: Dice): Shape[] {
  // biome-ignore format: one profile a line
  const spark = lathe([[0, -0.025], [0.025, 0], [0, 0.025]], 3, GLEAM);
  return times(12, () => place(place(spark, dice.spot(4)), [0, dice.between(-0.6, 0.8), 0]));
}
