// A small modelling kit. A shape is a list of coloured faces; every function returns a new one.

import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';

export type Triple = readonly [number, number, number];

export interface Face {
  /** Counter-clockwise, seen from outside. */
  readonly corners: readonly Vector3[];
  /** 0xrrggbb in sRGB. */
  readonly color: number;
  /** Shares its normals with the smooth faces that it touches. */
  readonly smooth?: boolean;
}

export type Shape = readonly Face[];

/** One colour, or a colour for each face of a loft. */
export type Paint = number | ((row: number, column: number) => number);

/** A tube's cross-section: its centre, then its radius along X and its other radius, when that differs. */
export type Station = readonly [x: number, y: number, z: number, radius: number, otherRadius?: number];

export const TURN = 2 * Math.PI;

/** The colour of flames and lit windows. */
export const GLOW = 0xffa63c;
/** The colour of a flame's heart, and of the moon. */
export const GLEAM = 0xfff0c0;
export const LIGHTS: readonly number[] = [GLOW, GLEAM];

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The item at `index`, counting round the list as often as it takes. */
export function cycle<T>(items: readonly T[], index: number): T {
  return items[MathUtils.euclideanModulo(index, items.length)] as T;
}

/** Degrees about X, then Y, then Z, as in a world file. */
export function turned(x: number, y = 0, z = 0): Quaternion {
  const { degToRad } = MathUtils;
  return new Quaternion().setFromEuler(new Euler(degToRad(x), degToRad(y), degToRad(z), 'ZYX'));
}

export function polygon(corners: readonly Triple[], color: number): Shape {
  return [{ corners: corners.map((corner) => new Vector3(...corner)), color }];
}

/** Joins rows of points. Seen from outside, rows run left to right and follow each other upwards. */
export function loft(rows: readonly (readonly Vector3[])[], paint: Paint): Shape {
  return rows.slice(1).flatMap((upper, row) => {
    const lower = cycle(rows, row);
    return times(upper.length - 1, (column) => {
      const quad = [cycle(lower, column), cycle(lower, column + 1), cycle(upper, column + 1), cycle(upper, column)];
      return {
        corners: quad.filter((corner, index) => corner.distanceTo(cycle(quad, index + 1)) > 1e-6),
        color: typeof paint === 'number' ? paint : paint(row, column),
      };
    }).filter((face) => face.corners.length >= 3);
  });
}

/** A skin over cross-sections that turn to follow their path, which must not run along X. A radius of 0 closes it. */
export function tube(stations: readonly Station[], sides: number, paint: Paint): Shape {
  const centers = stations.map(([x, y, z]) => new Vector3(x, y, z));
  const rows = stations.map(([, , , radius, otherRadius = radius], index) => {
    const [before, after] = [Math.max(index - 1, 0), Math.min(index + 1, stations.length - 1)];
    const along = cycle(centers, after).clone().sub(cycle(centers, before)).normalize();
    const across = new Vector3(1, 0, 0).projectOnPlane(along).normalize();
    const front = across.clone().cross(along);
    return times(sides + 1, (side) =>
      cycle(centers, index)
        .clone()
        .addScaledVector(across, radius * Math.sin((TURN * (side % sides)) / sides))
        .addScaledVector(front, otherRadius * Math.cos((TURN * (side % sides)) / sides)),
    );
  });
  return loft(rows, paint);
}

/** Spins a profile of [radius, height] about Y. The profile runs from the bottom, up the outside. */
export function lathe(profile: readonly (readonly [number, number])[], sides: number, paint: Paint): Shape {
  const rows = profile.map(([radius, y]) =>
    times(sides + 1, (side) => new Vector3().setFromCylindricalCoords(radius, (TURN * (side % sides)) / sides, y)),
  );
  return loft(rows, paint);
}

/** An upright, closed cylinder or frustum that stands on `base`. */
export function drum(base: Triple, radius: number, height: number, sides: number, color: number, top = radius): Shape {
  // biome-ignore format: one profile a line
  return place(lathe([[0, 0], [radius, 0], [top, height], [0, height]], sides, color), base);
}

/** A rectangle that faces +Z. */
export function panel([x, y, z]: Triple, width: number, height: number, color: number): Shape {
  const corner = (across: number, up: number): Triple => [x + (across * width) / 2, y + (up * height) / 2, z];
  return polygon([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], color);
}

export function ellipsoid(center: Triple, radii: Triple, sides: number, paint: Paint): Shape {
  const bands = Math.ceil(sides * 0.6);
  const profile = times(bands + 1, (band) => {
    const angle = (Math.PI * band) / bands;
    return [Math.sin(angle), -Math.cos(angle)] as const;
  });
  return place(lathe(profile, sides, paint), center, [0, 0, 0], radii);
}

export function box(center: Triple, [width, height, depth]: Triple, color: number): Shape {
  const ring = (y: number): Vector3[] =>
    times(4, (corner) => new Vector3(cycle([-0.5, 0.5, 0.5, -0.5], corner), y, corner < 2 ? 0.5 : -0.5));
  const [bottom, top] = [ring(-0.5), ring(0.5)];
  const sides = loft(
    [bottom, top].map((row) => [...row, cycle(row, 0)]),
    color,
  );
  const cube = [...sides, { corners: top, color }, { corners: bottom.toReversed(), color }];
  return place(cube, center, [0, 0, 0], [width, height, depth]);
}

export function warp(shape: Shape, move: (point: Vector3) => Vector3): Shape {
  return shape.map((face) => ({ ...face, corners: face.corners.map((corner) => move(corner.clone())) }));
}

export function place(shape: Shape, position: Triple, degrees: Triple = [0, 0, 0], scale: Triple = [1, 1, 1]): Shape {
  const matrix = new Matrix4().compose(new Vector3(...position), turned(...degrees), new Vector3(...scale));
  return warp(shape, (point) => point.applyMatrix4(matrix));
}

export function insideOut(shape: Shape): Shape {
  return shape.map((face) => ({ ...face, corners: face.corners.toReversed() }));
}

/** The shape's twin on the other side of X = 0. */
export function mirrored(shape: Shape): Shape {
  return insideOut(warp(shape, (point) => point.setX(-point.x)));
}

export function twoSided(shape: Shape): Shape {
  return [...shape, ...insideOut(shape)];
}

export function paired(shape: Shape): Shape {
  return [...shape, ...mirrored(shape)];
}

/** Copies of a shape, evenly turned about Y. */
export function around(count: number, shape: Shape): Shape {
  return times(count, (copy) => place(shape, [0, 0, 0], [0, (360 * copy) / count, 0])).flat();
}

export function smooth(shape: Shape): Shape {
  return shape.map((face) => ({ ...face, smooth: true }));
}
