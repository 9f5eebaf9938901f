// What shows for a moment: blows, warnings and fire.

import { Vector3 } from 'three';
import type { Dice } from '../../darkwind/art/scenery/dice.ts';
import { around, loft, place, type Shape, times, twoSided } from '../../darkwind/art/shapes.ts';
import { flame, ring, spike } from './forms.ts';
import { SHINES } from './palette.ts';

/** A blade's trail round the origin, centred on -Z. */
function crescent(radius: number, radians: number, color: number): Shape {
  const edge = (inset: number): Vector3[] =>
    times(11, (step) => {
      const share = step / 10;
      const width = inset * Math.sin(Math.PI * share ** 1.6);
      // Dished, since the camera would see a flat one edge on.
      const height = 1.1 + 0.4 * share - width;
      return new Vector3().setFromCylindricalCoords(radius - width, Math.PI + radians * (share - 0.5), height);
    });
  return twoSided([...loft([edge(0), edge(0.2)], SHINES.white), ...loft([edge(0.2), edge(0.65)], color)]);
}

export function slash(): Shape[] {
  return [crescent(2, 2.1, SHINES.teal)];
}

export function whirlwind(): Shape[] {
  return [around(3, crescent(3.8, 1.7, SHINES.teal)), place(around(2, crescent(2.2, 2, SHINES.teal)), [0, -0.3, 0])];
}

/** It is 1 m in radius, as the haven's is. */
export function dangerRing(): Shape[] {
  return [ring(0.92, 1, 0.09, 28, SHINES.danger)];
}

export function havenRing(): Shape[] {
  return [ring(0.92, 1, 0.14, 28, SHINES.safety), around(10, spike([0, 0.1, 0.96], 0.04, 0.6, SHINES.safety))];
}

export function eruption(dice: Dice): Shape[] {
  return times(7, (index) =>
    flame(index === 0 ? [0, 0, 0] : dice.spot(1.6), index === 0 ? 2.6 : dice.between(0.9, 1.7)),
  );
}

export function quake(dice: Dice): Shape[] {
  return times(26, (index) => {
    const shard = spike(
      [0, 0, dice.between(1.8, 3.8)],
      0.3,
      dice.between(0.7, 1.5),
      index % 3 ? 0x8c7c78 : SHINES.ember,
      [20, 0, 0],
    );
    return place(shard, [0, 0, 0], [0, (360 * index) / 26, 0]);
  });
}

export function blaze(dice: Dice): Shape[] {
  return times(100, (index) => {
    const [x, z] = [2.3 * (index % 10) - 10.4 + dice.between(-0.8, 0.8), 2.3 * Math.floor(index / 10) - 10.4];
    return spike(
      [x, 0, z + dice.between(-0.8, 0.8)],
      0.3,
      dice.between(0.8, 2),
      dice.pick([SHINES.ember, SHINES.flame]),
    );
  });
}

/** It points down at where to go next. */
export function pointer(): Shape[] {
  return [spike([0, 0.6, 0], 0.28, 0.6, SHINES.flame, [180, 0, 0])];
}
