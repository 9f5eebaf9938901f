// The floating ground that courses are laid from. Each piece's top is level, and centred on its origin.

import { Vector3 } from 'three';
import { Dice } from '../../darkwind/art/scenery/dice.ts';
import { cycle, lathe, loft, polygon, type Shape, times } from '../../darkwind/art/shapes.ts';
import type { Theme } from './palette.ts';

const RIM = 0.2;
const THICKNESS = 0.45;

/** A rectangle that faces up. */
export function patch(x: number, y: number, z: number, width: number, length: number, color: number): Shape {
  const [left, right, near, far] = [x - width / 2, x + width / 2, z + length / 2, z - length / 2];
  // biome-ignore format: one outline a line
  return polygon([[left, y, near], [right, y, near], [right, y, far], [left, y, far]], color);
}

export function checkers(width: number, length: number, size: number, colors: readonly number[], y = 0): Shape {
  const [columns, rows] = [Math.ceil(width / size), Math.ceil(length / size)];
  const [across, along] = [width / columns, length / rows];
  return times(columns, (column) =>
    times(rows, (row) => {
      const [x, z] = [(column + 0.5) * across - width / 2, (row + 0.5) * along - length / 2];
      return patch(x, y, z, across, along, cycle(colors, column + row));
    }),
  ).flat(2);
}

/** A closed ring of points round a rectangle: its corners, and the middle of each side. */
function outline(width: number, length: number, y: number): Vector3[] {
  const signs = [-1, 0, 1, 1, 1, 0, -1, -1];
  return times(9, (point) => new Vector3((cycle(signs, point) * width) / 2, y, (cycle(signs, point + 2) * length) / 2));
}

/** `wall` is how far its sides go straight down, before the rock tapers. */
function slab({ checks, rim, rock }: Theme, width: number, length: number, wall = 0): Shape[] {
  const dice = new Dice();
  const depth = Math.min(width * 0.6, 5) + 0.6;
  const under = (share: number, drop: number): Vector3[] => {
    const ring = outline(width * share, length - width * (1 - share), -THICKNESS - wall - drop);
    for (const point of ring) point.y -= dice.between(0, drop * 0.4);
    return [...ring.slice(0, -1), cycle(ring, 0)];
  };
  const strata = times(Math.ceil(wall / 1.5) + 1, (step) =>
    outline(width, length, -THICKNESS - Math.min(step * 1.5, wall)),
  );
  const inner = [width - 2 * RIM, length - 2 * RIM] as const;
  return [
    checkers(...inner, 2, checks),
    loft([outline(width, length, -THICKNESS), outline(width, length, 0), outline(...inner, 0)], rim),
    loft([under(0, depth), under(0.7, depth * 0.45), ...strata.toReversed()], () => dice.pick(rock)),
  ];
}

export function disc({ checks, rim, rock }: Theme, radius: number, sides: number, rings = 1): Shape[] {
  const dice = new Dice();
  const depth = Math.min(radius * 1.6, 7);
  const top = times(rings + 1, (ring) => [(radius - RIM) * (1 - ring / rings), 0] as const);
  // biome-ignore format: one profile a line
  return [
    lathe(top, sides, (row, column) => cycle(checks, row + column)),
    lathe([[radius, -THICKNESS], [radius, 0], [radius - RIM, 0]], sides, rim),
    lathe([[0, -depth], [radius * 0.7, -depth / 2], [radius, -THICKNESS]], sides, () => dice.pick(rock)),
  ];
}

export const GROUND: Record<string, (theme: Theme) => Shape[]> = {
  deck: (theme) => slab(theme, 10, 10),
  tower: (theme) => slab(theme, 10, 10, 7),
  lane: (theme) => slab(theme, 5, 12),
  beam: (theme) => slab(theme, 1.2, 12),
  tile: (theme) => slab(theme, 4, 4),
  stone: (theme) => disc(theme, 1.5, 8),
};
