// What the rooms of the Colyseus server share.

import { MathUtils, Quaternion, Vector3 } from 'three';
import { crowdObjects } from '../crowd/world.ts';
import type { Pose } from './colyseus-contract.ts';
import type { RapierMotor, Solid } from './rapier-motor.ts';
import { turnToward, WALK_SPEED } from './walking.ts';

export function floatsOf(bytes: Uint8Array): (index: number) => number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return (index) => view.getFloat32(4 * index, true);
}

export function turnAboutY(radians: number): Quaternion {
  return new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), radians);
}

export function crowdSolids(): Solid[] {
  return crowdObjects().map(({ position, rotation, scale }) => ({
    position: new Vector3(...position),
    rotation: turnAboutY(MathUtils.degToRad(rotation?.[1] ?? 0)),
    size: new Vector3(...scale),
  }));
}

export interface Walker {
  player: Pose;
  motor: RapierMotor;
  heading: number;
}

/** One tick. */
export function walk({ player, motor, heading }: Walker): void {
  motor.step(-Math.sin(heading) * WALK_SPEED, -Math.cos(heading) * WALK_SPEED);
  player.x = motor.position.x;
  // The controller's height trembles on level ground, and each tremble would be sent.
  player.y = Math.round(motor.position.y * 100) / 100;
  player.z = motor.position.z;
  player.yaw = turnToward(player.yaw, heading, 1);
}
