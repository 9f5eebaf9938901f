// Geometry on the floor. Heights are left as they are.

import type { Point, Vector } from 'darkwind';

export function offset([x = 0, y = 0, z = 0]: Point, [byX = 0, byY = 0, byZ = 0]: Point): Vector {
  return [x + byX, y + byY, z + byZ];
}

export function distance([x = 0, , z = 0]: Point, [toX = 0, , toZ = 0]: Point): number {
  return Math.hypot(toX - x, toZ - z);
}

export function yawToward([x = 0, , z = 0]: Point, [toX = 0, , toZ = 0]: Point): number {
  return (Math.atan2(x - toX, z - toZ) * 180) / Math.PI;
}

/** So many metres in the direction of a yaw. */
export function along(yaw: number, metres: number): Vector {
  const radians = (yaw * Math.PI) / 180;
  return [-Math.sin(radians) * metres, 0, -Math.cos(radians) * metres];
}

/** The spot on the floor under a point. All floors are at a height of 0. */
export function under([x = 0, , z = 0]: Point): Vector {
  return [x, 0, z];
}
