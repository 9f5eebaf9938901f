// What helps and hinders a runner. Whatever has a direction points along -Z.

import type { Document } from '@gltf-transform/core';
import { Dice } from '../../darkwind/art/scenery/dice.ts';
// biome-ignore format: one line
import { around, box, cycle, drum, ellipsoid, lathe, paired, place, polygon, type Shape, times } from '../../darkwind/art/shapes.ts';
import { checkers, patch } from './ground.ts';
import { model, scrolling } from './model.ts';
import { CHALK, INK, LAVA, NEON, PINK, STEEL, WHITE, YELLOW } from './palette.ts';

const PITCH = 2;

function chevron(z: number, y: number, width: number, color: number): Shape {
  // biome-ignore format: one outline a line
  return paired(polygon([[0, y, z], [width / 2, y, z + 0.7], [width / 2, y, z + 0.2], [0, y, z - 0.5]], color));
}

/** All but the last along a strip, which the one before it scrolls into. */
function chevrons(length: number, y: number, width: number, color: number): Shape[] {
  return times(length / PITCH - 1, (index) => chevron(length / 2 - 1 - index * PITCH, y, width, color));
}

export function spring(): Document {
  // biome-ignore format: one profile a line
  const top = lathe([[1.5, 0], [1.4, 0.14], [1.15, 0.14], [0.85, 0.14], [0.55, 0.14], [0.28, 0.14], [0, 0.14]], 12, (row) =>
    cycle([PINK, WHITE, PINK], row === 0 ? 0 : 1 + (row % 2)));
  return model([top]);
}

/** 4 m by 8 m. */
export function treadmill(): Document {
  const rails = paired(box([1.9, -0.3, 0], [0.2, 0.6, 8], CHALK));
  return scrolling([box([0, -0.3, 0], [3.6, 0.6, 8], INK), rails], chevrons(8, 0.02, 2.8, YELLOW), PITCH);
}

/** It lies on a lane. */
export function boost(): Document {
  const edges = paired(patch(2.2, 0.02, 0, 0.2, 12, NEON.blue));
  return scrolling([patch(0, 0.02, 0, 4.2, 12, 0x14286a), edges], chevrons(12, 0.04, 3.4, NEON.blue), PITCH);
}

/** 4 m square. */
export function raft(): Document {
  const jets = around(4, drum([1.2, -0.9, 1.2], 0.15, 0.4, 6, NEON.blue, 0.4));
  return model([checkers(4, 4, 1, [YELLOW, 0xffb400]), box([0, -0.26, 0], [4, 0.5, 4], STEEL), jets]);
}

/** A block 2.4 m each way, that stands on its origin. */
export function ram(): Document {
  return model(times(6, (band) => box([0, 0.2 + band * 0.4, 0], [2.4, 0.4, 2.4], cycle([INK, YELLOW], band))));
}

/** 5 m long, across the way. */
export function firebar(): Document {
  const profile = times(11, (ring) => [ring % 2 ? 0.3 : 0.22, ring / 2 - 2.5] as const);
  const bar = lathe(profile, 6, (row, column) => cycle([LAVA.flame, LAVA.seam, LAVA.hot], row + column));
  const cap = drum([0, 2.5, 0], 0.38, 0.3, 6, INK);
  return model([place(bar, [0, 0, 0], [0, 0, 90]), paired(place(cap, [0, 0, 0], [0, 0, 90]))]);
}

export function fireball(): Document {
  const dice = new Dice();
  const ball = ellipsoid([0, 0, 0], [0.8, 0.8, 0.8], 8, () => dice.pick([LAVA.flame, LAVA.flame, LAVA.seam]));
  return model([dice.roughen(ball, 0.08)]);
}

/** 5 m tall, and wide enough to hit at a run. */
export function rungs(): Document {
  const steps = times(10, (rung) => box([0, 0.4 + rung * 0.5, 0], [2.8, 0.12, 0.12], WHITE));
  return model([paired(box([1.45, 2.5, 0], [0.2, 5, 0.2], 0xe8452c)), ...steps]);
}

/** Painted on the ground, where the way turns. */
export function arrow(): Document {
  return model([chevron(0.6, 0.02, 2.4, WHITE), chevron(-0.6, 0.02, 2.4, WHITE)]);
}
