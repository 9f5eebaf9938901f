// The mere's shore, its island and the skyline. All but `rock` are modelled where they lie in the garden's frame.

import { Vector3 } from 'three';
import { cycle, lathe, loft, type Paint, place, type Shape, times } from '../shapes.ts';
import type { Dice } from './dice.ts';
import { ROCKS, TURF } from './palette.ts';

/** Points on the ground as [x, z], counter-clockwise from above. */
type Outline = readonly (readonly [number, number])[];
/** A copy of an outline: metres outward from it, its height, and how far each point may stray from that height. */
type Contour = readonly [outward: number, y: number, roughness?: number];

// biome-ignore format: a table
const MERE: Outline = [
  [-11.8, 13], [-11.8, -13], [-11, -20], [-7, -30], [-8, -45], [-15, -65], [-30, -88], [-60, -105], [-95, -108],
  [-130, -92], [-158, -60], [-170, -20], [-165, 20], [-145, 52], [-115, 70], [-85, 72], [-58, 62], [-36, 48],
  [-21, 34], [-13, 22],
];
// biome-ignore format: a table
const ISLAND: Outline = [
  [-47, -1], [-47, -9], [-44.5, -17], [-43, -27], [-45, -36], [-52, -41], [-61, -39], [-68, -32], [-73, -23],
  [-75, -13], [-74, -4], [-70, 2], [-63, 5], [-56, 5], [-50, 3],
];

/** With a point halfway along each edge. */
function refined(outline: Outline): Outline {
  return outline.flatMap(([x, z], index) => {
    const [nextX, nextZ] = cycle(outline, index + 1);
    return [[x, z] as const, [(x + nextX) / 2, (z + nextZ) / 2] as const];
  });
}

/** A skin over contours. It faces up where they run inward. */
function terrain(dice: Dice, outline: Outline, contours: readonly Contour[], paint: Paint): Shape {
  const points = outline.map(([x, z]) => new Vector3(x, 0, z));
  const center = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
  const rows = contours.map(([outward, y, roughness = 0]) => {
    const row = points.map((point) => {
      const radius = Math.max(point.distanceTo(center) + outward + dice.between(-roughness, roughness), 0);
      return point
        .clone()
        .sub(center)
        .setLength(radius)
        .add(center)
        .setY(y + dice.between(-roughness, roughness));
    });
    return [...row, cycle(row, 0)];
  });
  return loft(rows, paint);
}

/** Meadow for 34 m behind the water's edge, then wooded hills, then mountains. */
export function shore(dice: Dice): Shape[] {
  const slopes = [0x3d5a52, 0x35544e, 0x426649, TURF, ROCKS[2]];
  // biome-ignore format: one profile a line
  return [
    terrain(dice, refined(MERE), [[90, -4], [68, 10, 4.5], [50, 4, 2], [34, -0.02], [0.1, -0.02], [-0.3, -2]], (row) => cycle(slopes, row)),
    terrain(dice, refined(MERE), [[170, -4], [135, 26, 13], [108, 12, 7], [80, -4]], 0x3f4474),
  ];
}

/** Its top is flat, at Y = 0, and its sides are too steep to stand on. */
export function island(dice: Dice): Shape[] {
  // biome-ignore format: one profile a line
  const contours: Contour[] = [[2, -4], [0.7, -0.75, 0.2], [0, 0], [-0.8, 0], [-99, 0]];
  return [terrain(dice, refined(ISLAND), contours, (row) => (row < 3 ? dice.pick(ROCKS) : TURF))];
}

/** A flat top 2 m across, at Y = 0, on sides that run 4 m down. */
export function rock(dice: Dice): Shape[] {
  const outline = times(9, (corner) => {
    const { x, z } = new Vector3().setFromCylindricalCoords(dice.between(0.95, 1.08), 0.698 * corner, 0);
    return [x, z] as const;
  });
  // biome-ignore format: one profile a line
  const contours: Contour[] = [[0.25, -4], [0.12, -0.7, 0.07], [0, 0], [-9, 0]];
  return [terrain(dice, outline, contours, (row) => (row < 2 ? dice.pick(ROCKS) : 0x8f8a8a))];
}

export function boulder(dice: Dice): Shape[] {
  // biome-ignore format: one profile a line
  const lump = lathe([[0.9, -1], [1, 0.1], [0.6, 0.75], [0, 0.9]], 6, () => dice.pick(ROCKS));
  return [dice.roughen(lump, 0.16), dice.roughen(place(lump, [1, -0.1, 0.4], [0, 30, 0], [0.55, 0.6, 0.55]), 0.08)];
}
