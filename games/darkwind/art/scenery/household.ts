// The keeper's belongings. Each faces +Z and stands on the origin; what stands against a wall has its back at Z = 0.

import { box, cycle, drum, ellipsoid, GLOW, lathe, paired, panel, place, type Shape, times, tube } from '../shapes.ts';
import type { Dice } from './dice.ts';
import { BRASS, CRIMSON, INDIGO, IRON, OCHRE, PAINTED_WOOD, PLANKS, SOOT, TIMBER, WAX } from './palette.ts';
import { jug } from './trinkets.ts';

/** A disc that faces +Z. */
function plate(x: number, y: number, z: number, radius: number, color: number): Shape {
  return place(drum([0, 0, 0], radius, 0.02, 10, color), [x, y, z], [90, 0, 0]);
}

export function bed(dice: Dice): Shape[] {
  const quilt = times(12, (patch) =>
    box(
      [0.42 * ((patch % 3) - 1), 0.42, 0.8 + 0.38 * Math.floor(patch / 3)],
      [0.42, 0.3, 0.38],
      dice.pick([CRIMSON, OCHRE, INDIGO, PAINTED_WOOD]),
    ),
  );
  return [
    ...quilt,
    box([0, 0.38, 1.1], [1.2, 0.3, 2.1], WAX),
    ellipsoid([0, 0.58, 0.35], [0.42, 0.1, 0.22], 6, 0xffffff),
    box([0, 0.6, 0.04], [1.36, 1.2, 0.08], PLANKS[1]),
    box([0, 0.38, 2.18], [1.36, 0.76, 0.08], PLANKS[1]),
  ];
}

/** Its worktop is at Y = 0.9. */
export function dresser(): Shape[] {
  const shelf = (y: number): Shape => [
    ...box([0, y, 0.14], [1.7, 0.04, 0.28], PLANKS[2]),
    ...times(5, (index) => plate(0.32 * (index - 2), y + 0.15, 0.1, 0.13, cycle([WAX, INDIGO], index))).flat(),
  ];
  return [
    box([0, 0.43, 0.28], [1.7, 0.86, 0.56], PAINTED_WOOD),
    box([0, 0.88, 0.3], [1.8, 0.04, 0.62], PLANKS[2]),
    box([0, 1.55, 0.04], [1.7, 1.3, 0.08], PAINTED_WOOD),
    paired([...panel([0.42, 0.43, 0.57], 0.68, 0.62, 0x2c5f62), ...box([0.14, 0.5, 0.58], [0.04, 0.04, 0.04], BRASS)]),
    shelf(1.4),
    shelf(1.8),
  ];
}

export function stove(): Shape[] {
  return [
    box([0, 0.42, 0.4], [1.1, 0.84, 0.7], IRON),
    box([0, 0.87, 0.4], [1.2, 0.06, 0.8], SOOT),
    ...times(4, (slot) => panel([0.12 * (slot - 1.5), 0.42, 0.76], 0.07, 0.3, GLOW)),
    drum([0.3, 0.9, 0.2], 0.1, 2.3, 6, IRON),
    jug([-0.25, 0.9, 0.45], 0.34, BRASS),
  ];
}

export function teapot(): Shape[] {
  // biome-ignore format: one limb a line
  return [
    lathe([[0.08, 0], [0.15, 0.08], [0.14, 0.17], [0.06, 0.23], [0.015, 0.24], [0.03, 0.27], [0, 0.29]], 8, (row) => (row === 1 ? WAX : CRIMSON)),
    tube([[0, 0.08, 0.12, 0.035], [0, 0.13, 0.2, 0.025], [0, 0.22, 0.25, 0.015]], 4, CRIMSON),
    tube([[0, 0.06, -0.12, 0.015], [0, 0.1, -0.23, 0.015], [0, 0.2, -0.21, 0.015], [0, 0.19, -0.1, 0.015]], 4, CRIMSON),
  ];
}

/** Open, on its back. */
export function book(): Shape[] {
  const leaf = [
    ...box([0.11, 0.02, 0], [0.2, 0.03, 0.28], WAX),
    ...times(5, (line) => box([0.11, 0.036, 0.045 * (line - 2)], [0.14, 0.008, 0.012], IRON)).flat(),
  ];
  return [box([0, 0.008, 0], [0.46, 0.016, 0.32], CRIMSON), paired(place(leaf, [0, 0, 0], [0, 0, 6]))];
}

/** Curled up, asleep. */
export function cat(): Shape[] {
  const ginger = (_: number, column: number): number => cycle([0xd98a3c, 0xbf702c], column);
  // biome-ignore format: one limb a line
  const [ear, tail] = [
    place(lathe([[0.04, 0], [0, 0.08]], 3, 0xbf702c), [0.055, 0.07, 0]),
    tube([[-0.2, 0.05, -0.05, 0.04], [-0.25, 0.04, 0.12, 0.04], [-0.14, 0.04, 0.23, 0.035], [0, 0.04, 0.26, 0]], 5, WAX),
  ];
  const head = [
    ...ellipsoid([0, 0, 0], [0.1, 0.085, 0.09], 7, 0xd98a3c),
    ...paired([...ear, ...panel([0.04, 0.01, 0.088], 0.035, 0.01, SOOT)]),
  ];
  return [ellipsoid([0, 0.1, 0], [0.26, 0.14, 0.2], 10, ginger), place(head, [0.16, 0.12, 0.16], [0, 0, -14]), tail];
}

/** A long-case clock. A pendulum can hang from [0, 1.5, 0.32]. */
export function clock(): Shape[] {
  return [
    box([0, 0.2, 0.18], [0.56, 0.4, 0.36], TIMBER),
    box([0, 1, 0.15], [0.44, 1.2, 0.3], PLANKS[1]),
    panel([0, 1, 0.305], 0.32, 1, SOOT),
    box([0, 1.82, 0.19], [0.58, 0.6, 0.38], TIMBER),
    plate(0, 1.84, 0.38, 0.22, WAX),
    panel([0, 1.91, 0.41], 0.02, 0.17, SOOT),
    panel([-0.05, 1.84, 0.41], 0.12, 0.025, SOOT),
  ];
}
