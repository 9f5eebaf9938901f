// The hood, the mantle over the shoulders, the cloak under it, and the scarf.

import { MathUtils, Vector3 } from 'three';
import type { Piece } from '../glb.ts';
import { cycle, ellipsoid, insideOut, loft, type Shape, smooth, TURN, times, tube, warp } from '../shapes.ts';
import { BRASS, COAT, CREAM, SCARF, SCARF_STRIPE } from './palette.ts';
import { bind, fade } from './skeleton.ts';

type Rows = Vector3[][];

const CLOAK_BINDING = fade('y', 0.86, 1.1, fade('y', 0.5, 0.86, 'cloak_hem', 'cloak'), 'chest');
const SHOULDERS = fade('x', -0.36, -0.14, 'arm_right', fade('x', 0.14, 0.36, 'chest', 'arm_left'));
const MANTLE_BINDING = fade('z', -0.2, -0.06, CLOAK_BINDING, SHOULDERS);
const HOOD_BINDING = fade('y', 1.06, 1.2, 'chest', 'head');

/** A point of the cloak. `across` is -1 at one edge and 1 at the other; `down` is 0 at the neck and 1 at the hem. */
function cloakPoint(across: number, down: number, fold = 0): Vector3 {
  const angle = Math.PI + across * MathUtils.lerp(1.3, 1.42, down);
  const flare = down ** 0.8;
  const swell = 1 + fold * down;
  const hem = 0.33 + 0.13 * Math.abs(across) ** 1.4;
  return new Vector3(
    Math.sin(angle) * MathUtils.lerp(0.16, 0.335, flare) * swell,
    MathUtils.lerp(1.08, hem, down),
    Math.cos(angle) * MathUtils.lerp(0.12, 0.3, flare) * swell - 0.02,
  );
}

function cloakRows(...downs: number[]): Rows {
  return downs.map((down) => times(13, (column) => cloakPoint(column / 6 - 1, down, column % 2 ? -0.07 : 0.05)));
}

/** `down` is 0 at the neck and 1 at the hem, which dips to a point behind and parts in front. */
function mantleRows(...downs: number[]): Rows {
  return downs.map((down) =>
    times(15, (column) => {
      const angle = Math.PI + (column / 7 - 1) * MathUtils.lerp(3.1, 2.72, down);
      const hem = 0.945 - 0.13 * Math.max(0, 1 - Math.abs(column - 7) / 3.5);
      const spread = down ** 0.62;
      const depth = Math.cos(angle) < 0 ? 0.255 : 0.185;
      return new Vector3(
        Math.sin(angle) * MathUtils.lerp(0.09, 0.305, spread),
        MathUtils.lerp(1.155, hem, down ** 1.25),
        Math.cos(angle) * MathUtils.lerp(0.08, depth, spread),
      );
    }),
  );
}

/** The inside of a garment that hangs round the body. */
function lining(rows: Rows): Shape {
  const inside = warp(loft(rows, COAT.lining), (point) => point.multiply(new Vector3(0.97, 1, 0.97)));
  return smooth(insideOut(inside));
}

/** A ring round the face, drawn up to a peak that leans out over the brow. */
function hoodRing(z: number, width: number, height: number, lean: number, y = 1.31): Vector3[] {
  return times(13, (side) => {
    const angle = (TURN * (side % 12)) / 12;
    const rise = Math.cos(angle);
    const peak = side % 12 === 0 ? 1.1 : 1;
    return new Vector3(Math.sin(angle) * width * (1 - 0.13 * rise), y + rise * height * peak, z + lean * rise * peak);
  });
}

const HOOD_OPENING = hoodRing(0.145, 0.178, 0.172, 0.05);
const HOOD_BRIM = hoodRing(0.125, 0.205, 0.198, 0.055);

function hood(): Shape {
  const tail = [
    hoodRing(-0.19, 0.15, 0.155, -0.01, 1.335),
    hoodRing(-0.275, 0.085, 0.08, -0.04, 1.345),
    hoodRing(-0.335, 0.048, 0.025, -0.04, 1.29),
    hoodRing(-0.365, 0.024, 0.004, -0.022, 1.21),
    hoodRing(-0.365, 0, 0, 0, 1.13),
  ];
  return loft([HOOD_BRIM, hoodRing(0.03, 0.226, 0.217, 0.02), hoodRing(-0.09, 0.21, 0.205, 0), ...tail], COAT.mantle);
}

function hoodLining(): Shape {
  const rows = [hoodRing(-0.15, 0, 0, 0), hoodRing(-0.03, 0.19, 0.185, 0), HOOD_OPENING];
  return smooth(loft(rows, COAT.lining));
}

/** A four-pointed star, stitched on the back. */
function emblem(): Shape {
  const stitch = (across: number, down: number): Vector3 =>
    cloakPoint(across, down, 0.05 - 0.7 * Math.abs(across)).add(new Vector3(0, 0, -0.007));
  const outline = times(9, (point) => {
    const reach = point % 2 ? 0.38 : 1;
    return stitch(0.16 * reach * Math.sin((TURN * point) / 8), 0.62 + 0.135 * reach * Math.cos((TURN * point) / 8));
  });
  return loft([outline, outline.map(() => stitch(0, 0.62))], CREAM);
}

function scarfWrap(): Shape {
  const wrap = tube(
    [
      [0, 1.07, 0.02, 0.1, 0.11],
      [0, 1.1, 0.02, 0.165, 0.16],
      [0, 1.145, 0.02, 0.175, 0.172],
      [0, 1.185, 0.02, 0.13, 0.135],
    ],
    10,
    SCARF,
  );
  return warp(wrap, (point) => point.setY(point.y - 0.16 * Math.max(point.z, 0)));
}

/** The end of the scarf, thrown back over the left shoulder. */
function scarfTail(): Shape {
  return tube(
    [
      [0.1, 1.15, -0.09, 0.04, 0.018],
      [0.125, 1.075, -0.19, 0.046, 0.014],
      [0.145, 0.95, -0.245, 0.05, 0.012],
      [0.16, 0.83, -0.272, 0.054, 0.012],
      [0.164, 0.795, -0.279, 0.055, 0.012],
      [0.168, 0.765, -0.285, 0.056, 0.012],
      [0.172, 0.73, -0.292, 0.057, 0.012],
      [0.178, 0.68, -0.3, 0],
    ],
    4,
    (row) => (row === 3 || row === 5 ? SCARF_STRIPE : SCARF),
  );
}

/** What takes the coat's colour. */
export function coat(): Piece[] {
  const folds = (_: number, column: number): number => cycle([COAT.plain, COAT.fold], column);
  return [
    ...bind(HOOD_BINDING, hood(), hoodLining()),
    ...bind(MANTLE_BINDING, loft(mantleRows(0.88, 0.55, 0.25, 0), COAT.mantle), lining(mantleRows(1, 0.55, 0.25))),
    ...bind(
      CLOAK_BINDING,
      loft(cloakRows(1, 0.95), folds),
      loft(cloakRows(0.9, 0.755, 0.62, 0.485, 0.25, 0), folds),
      lining(cloakRows(1, 0.9, 0.755, 0.62, 0.485, 0.25, 0)),
    ),
  ];
}

/** What keeps its own colour, whatever the coat's. */
export function trimmings(): Piece[] {
  const tassel = smooth(ellipsoid([0, 1.125, -0.365], [0.026, 0.032, 0.026], 6, BRASS));
  return [
    ...bind(HOOD_BINDING, smooth(loft([HOOD_OPENING, HOOD_BRIM], CREAM)), tassel),
    ...bind(MANTLE_BINDING, smooth(loft(mantleRows(1, 0.88), CREAM))),
    ...bind(CLOAK_BINDING, smooth(loft(cloakRows(0.95, 0.9), CREAM)), smooth(emblem()), smooth(scarfTail())),
    ...bind('chest', smooth(scarfWrap())),
  ];
}
