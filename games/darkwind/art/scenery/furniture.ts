// Things that stand in the parlour. Each faces +Z; what stands against a wall has its back at Z = 0.

import {
  around,
  box,
  cycle,
  ellipsoid,
  lathe,
  paired,
  panel,
  place,
  type Shape,
  type Triple,
  times,
} from '../shapes.ts';
import type { Dice } from './dice.ts';
import { type Bond, courses } from './masonry.ts';
import {
  CRIMSON,
  DRESSED_STONE,
  INDIGO,
  IRON,
  MORTAR,
  OCHRE,
  PAINTED_WOOD,
  PLANKS,
  SOOT,
  STONES,
  TIMBER,
  WAX,
} from './palette.ts';
import { candle, flame, jug } from './trinkets.ts';

export function hearth(dice: Dice): Shape[] {
  const bond: Bond = { block: [0.45, 0.26], joint: 0.025, colors: STONES };
  const pier = (x: number, y: number, [width, height, depth]: Triple): Shape => [
    ...box([x, y + height / 2, depth / 2], [width, height, depth], MORTAR),
    ...place(courses(dice, width, height, bond), [x, y, depth + 0.01]),
  ];
  return [
    box([0, 0.04, 0.4], [2.5, 0.08, 0.8], DRESSED_STONE),
    paired(pier(0.85, 0, [0.5, 1.04, 0.45])),
    pier(0, 1.04, [2.2, 0.26, 0.45]),
    pier(0, 1.44, [1.8, 1.8, 0.28]),
    panel([0, 0.55, 0.08], 1.2, 1.1, SOOT),
    box([0, 1.37, 0.27], [2.5, 0.14, 0.54], TIMBER),
    ...[-14, 18].map((yaw) => place(box([0, 0, 0], [0.8, 0.11, 0.11], TIMBER), [0, 0.14, 0.32], [40, yaw, 0])),
    ...[0.3, 0.48, 0.62, 0.42, 0.28].map((height, index) => flame([0.13 * (index - 2), 0.14, 0.3], height)),
    candle([-1.05, 1.44, 0.4], 0.22),
    candle([-0.9, 1.44, 0.44], 0.14),
    jug([0.95, 1.44, 0.4], 0.32, PAINTED_WOOD),
  ];
}

export function table(): Shape[] {
  // biome-ignore format: one profile a line
  const profile = [[0.4, 0], [0.1, 0.12], [0.08, 0.35], [0.14, 0.66], [0.68, 0.66], [0.68, 0.72], [0, 0.72]] as const;
  return [
    lathe(profile, 12, (row) => (row < 4 ? TIMBER : PLANKS[2])),
    candle([0, 0.72, 0], 0.2),
    jug([0.28, 0.72, -0.2], 0.28, WAX),
    jug([-0.35, 0.72, 0.2], 0.12, INDIGO),
    ellipsoid([0.15, 0.76, 0.33], [0.17, 0.07, 0.1], 6, OCHRE),
  ];
}

export function chair(): Shape[] {
  return [
    box([0, 0.38, 0], [0.46, 0.05, 0.46], PLANKS[1]),
    box([0, 0.425, 0.02], [0.38, 0.04, 0.38], CRIMSON),
    paired([
      ...box([0.19, 0.18, 0.19], [0.05, 0.36, 0.05], TIMBER),
      ...box([0.19, 0.48, -0.2], [0.05, 0.96, 0.05], TIMBER),
    ]),
    ...[0.64, 0.85].map((y) => box([0, y, -0.2], [0.36, 0.11, 0.03], PLANKS[1])),
  ];
}

function books(dice: Dice, left: number, y: number): Shape {
  return times(8, (book) => {
    const height = dice.between(0.22, 0.35);
    const color = dice.pick([CRIMSON, OCHRE, INDIGO, PAINTED_WOOD, WAX]);
    return box([left + 0.1 * book, y + height / 2, 0.17], [0.09, height, 0.24], color);
  }).flat();
}

export function bookcase(dice: Dice): Shape[] {
  const shelves = times(4, (shelf) => {
    const [y, side] = [0.2 + 0.48 * shelf, cycle([1, -1], shelf)];
    return [
      ...box([0, y - 0.025, 0.17], [1.3, 0.05, 0.34], PLANKS[1]),
      ...books(dice, -0.35 - 0.23 * side, y),
      ...jug([0.43 * side, y, 0.18], dice.between(0.2, 0.32), dice.pick([WAX, PAINTED_WOOD, IRON])),
    ];
  });
  return [
    ...shelves,
    panel([0, 1.05, 0.04], 1.3, 2.1, TIMBER),
    paired(box([0.68, 1.05, 0.18], [0.06, 2.1, 0.36], PLANKS[1])),
    box([0, 2.14, 0.2], [1.54, 0.08, 0.42], PLANKS[1]),
  ];
}

/** A round braided rug, 3.6 m across. */
export function rug(): Shape[] {
  const profile = [1.8, 1.68, 1.6, 1.25, 1.17, 0.6, 0.52, 0].map((radius) => [radius, 0.02] as const);
  const bands = [CRIMSON, WAX, INDIGO, OCHRE, CRIMSON, WAX, PAINTED_WOOD];
  const diamond = place(panel([0, 0, 0], 0.15, 0.15, WAX), [0, 0.026, 1.42], [-90, 45, 0]);
  return [lathe(profile, 20, (row) => cycle(bands, row)), around(20, diamond)];
}

/** Floorboards, 4 m square. */
export function floorboards(dice: Dice): Shape[] {
  const boards = courses(dice, 4, 4, { block: [2, 0.28], joint: 0.015, colors: PLANKS });
  return [place(boards, [0, 0.008, 2], [-90, 0, 0])];
}

/** Four metres of panelled, half-timbered lining for a wall 3.2 m high. */
export function panelling(): Shape[] {
  return [
    panel([0, 0.5, 0.01], 4, 1, 0x2c5f62),
    ...times(6, (index) => panel([0.65 * (index - 2.5), 0.53, 0.02], 0.52, 0.66, PAINTED_WOOD)),
    ...[0.05, 1, 3.1].map((y) => box([0, y, 0.03], [4, 0.1, 0.06], TIMBER)),
    paired(box([1.95, 1.6, 0.035], [0.1, 3.2, 0.07], TIMBER)),
    paired(place(box([0, 0, 0], [1, 0.12, 0.04], TIMBER), [1.6, 2.75, 0.03], [0, 0, -45])),
  ];
}

/** Four metres of the same lining, round an opening for a door. */
export function doorway(): Shape[] {
  const side = [
    panel([1.35, 0.5, 0.01], 1.3, 1, 0x2c5f62),
    ...[1.07, 1.64].map((x) => panel([x, 0.53, 0.02], 0.45, 0.66, PAINTED_WOOD)),
    ...[0.05, 1].map((y) => box([1.35, y, 0.03], [1.3, 0.1, 0.06], TIMBER)),
    box([1.95, 1.6, 0.035], [0.1, 3.2, 0.07], TIMBER),
    box([0.73, 1.1, -0.06], [0.16, 2.2, 0.3], TIMBER),
  ];
  return [
    paired(side.flat()),
    box([0, 2.28, -0.06], [1.75, 0.18, 0.32], TIMBER),
    box([0, 3.1, 0.03], [4, 0.1, 0.06], TIMBER),
  ];
}

/** A curtained frame for a pane 1 m wide and 1.2 m high, centred on the origin. */
export function casement(): Shape[] {
  const curtain = times(3, (fold) =>
    box([0.52 + 0.1 * fold, -0.03, 0.1], [0.1, 1.5, 0.06 + 0.05 * (fold % 2)], CRIMSON),
  );
  return [
    ...[-0.62, 0, 0.62].map((y) => box([0, y, 0.05], [1.1, 0.05, 0.06], TIMBER)),
    box([0, 0, 0.05], [0.05, 1.2, 0.05], TIMBER),
    box([0, 0.75, 0.1], [1.7, 0.05, 0.05], IRON),
    paired(curtain.flat()),
  ];
}
