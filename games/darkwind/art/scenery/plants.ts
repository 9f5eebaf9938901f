// What grows.

import {
  around,
  cycle,
  drum,
  ellipsoid,
  lathe,
  place,
  polygon,
  type Shape,
  type Triple,
  times,
  tube,
  twoSided,
} from '../shapes.ts';
import type { Dice } from './dice.ts';
import { LEAVES, PETALS, TIMBER } from './palette.ts';

/** A lumpy ball, shaded through `colors` from its underside to its top. */
function clump(dice: Dice, center: Triple, radius: number, colors: readonly number[], sides = 7): Shape {
  const shade = (row: number): number => cycle(colors, Math.min(row, colors.length - 1));
  const ball = ellipsoid([0, 0, 0], [radius, radius * 0.78, radius], sides, shade);
  return place(dice.roughen(ball, radius * 0.11), center, [0, dice.between(0, 360), 0]);
}

function broadleaf(dice: Dice, colors: readonly number[]): Shape[] {
  // biome-ignore format: one limb a line
  const limbs = [
    tube([[0, -0.1, 0, 0.42], [0, 0.35, 0, 0.26], [0.08, 1.5, 0.05, 0.2], [-0.05, 2.5, 0, 0.19], [0, 4, 0, 0.08]], 6, TIMBER),
    tube([[0.05, 1.8, 0, 0.13], [0.75, 2.5, 0.2, 0.1], [1.15, 3.4, 0.3, 0.06]], 4, TIMBER),
    tube([[0, 2.1, 0, 0.13], [-0.65, 2.7, 0.3, 0.09], [-1.1, 3.5, 0.5, 0.06]], 4, TIMBER),
  ];
  return [
    ...limbs,
    clump(dice, [0, 4.7, 0], 1.55, colors, 8),
    clump(dice, [1.35, 3.75, 0.3], 1.15, colors),
    clump(dice, [-1.25, 3.85, 0.55], 1.1, colors),
    clump(dice, [-0.2, 3.75, -1.25], 1.2, colors),
    clump(dice, [0.15, 3.75, 1.3], 0.85, colors),
  ];
}

export function oak(dice: Dice): Shape[] {
  return broadleaf(dice, LEAVES);
}

export function maple(dice: Dice): Shape[] {
  return broadleaf(dice, [0xa8503a, 0xc4663a, 0xdb853f, 0xe8a54c]);
}

export function fir(dice: Dice): Shape[] {
  // biome-ignore format: one profile a line
  const [trunk, tier] = [
    lathe([[0.25, 0], [0.18, 1.6]], 4, TIMBER),
    lathe([[0, 0.3], [1, 0], [0, 2.5]], 7, (row) => (row === 0 ? 0x2c5045 : 0x3a6a55)),
  ];
  const tiers = [1.9, 1.55, 1.2, 0.8].map((radius, level) =>
    dice.roughen(place(tier, [0, 1.2 + 1.2 * level, 0], [0, 25 * level, 0], [radius, 1, radius]), 0.1),
  );
  return [trunk, ...tiers];
}

export function shrub(dice: Dice): Shape[] {
  return [
    clump(dice, [0, 0.42, 0], 0.7, LEAVES),
    clump(dice, [0.68, 0.28, 0.15], 0.48, LEAVES, 6),
    clump(dice, [-0.62, 0.25, 0.2], 0.42, LEAVES, 6),
  ];
}

/** A blade that leans toward +Z and can be seen from both sides. */
function blade(height: number, lean: number, color: number): Shape {
  // biome-ignore format: one outline a line
  return twoSided(polygon([[-0.035, 0, 0.02], [0.035, 0, 0.02], [0, height, lean]], color));
}

function tuft(dice: Dice, spot: Triple, height: number): Shape {
  return place(around(3, blade(height, height * 0.4, dice.pick(LEAVES.slice(2)))), spot, [0, dice.between(0, 120), 0]);
}

/** A bed of flowers, about 1.6 m across. */
export function flowers(dice: Dice): Shape[] {
  return times(11, () => {
    const [[x, , z], height] = [dice.spot(0.8), dice.between(0.25, 0.5)];
    // biome-ignore format: one profile a line
    const bloom = lathe([[0, -0.06], [0.085, 0.02], [0, 0.04]], 5, dice.pick(PETALS));
    const stem = blade(height, 0, LEAVES[2]);
    return [...tuft(dice, [x, 0, z], height * 0.8), ...place([...stem, ...place(bloom, [0, height, 0])], [x, 0, z])];
  });
}

/** Tufts scattered over about 6 m of lawn. */
export function grass(dice: Dice): Shape[] {
  return times(22, () => tuft(dice, dice.spot(3), dice.between(0.12, 0.24)));
}

/** Lily pads, with one flower, to float at Y = 0. */
export function lilies(dice: Dice): Shape[] {
  // biome-ignore format: one profile a line
  const [pad, bloom] = [
    lathe([[1, 0], [0, 0]], 8, LEAVES[2]).slice(1),
    lathe([[0.03, 0], [0.12, 0.11], [0, 0.05]], 6, PETALS[1]),
  ];
  const pads = times(5, (index) => {
    const size = dice.between(0.14, 0.24);
    return place(pad, [0.2 * (index % 2), 0.01, 0.42 * index - 0.84], [0, dice.between(0, 360), 0], [size, 1, size]);
  });
  return [...pads, bloom];
}

/** Bulrushes, about 2 m across, that stand in water at Y = 0. */
export function reeds(dice: Dice): Shape[] {
  return times(7, () => {
    const [spot, height] = [dice.spot(1), dice.between(0.9, 1.5)];
    // biome-ignore format: one profile a line
    const head = lathe([[0, -0.3], [0.045, -0.2], [0, 0.1]], 3, TIMBER);
    return [
      ...tuft(dice, spot, height * 0.8),
      ...place([...blade(height, 0, LEAVES[1]), ...place(head, [0, height, 0])], spot),
    ];
  });
}

/** Centred on the origin, as a prop must be. */
export function pumpkin(): Shape[] {
  const rind = ellipsoid([0, 0, 0], [0.26, 0.19, 0.26], 10, (_, column) => cycle([0xe07b28, 0xc9661f], column));
  return [rind, drum([0, 0.16, 0], 0.035, 0.09, 4, LEAVES[0], 0.02)];
}
