// Turns what an animator thinks in (where the feet are, how the body leans) into joint rotations.

import { Quaternion, Vector3 } from 'three';
import { type Triple, turned } from '../shapes.ts';
import { type Joint, offsetFromParent, restPosition, type Side } from './skeleton.ts';

export interface Foot {
  readonly ankle: Vector3;
  /** Degrees. A positive pitch points the toes down. */
  readonly pitch: number;
  readonly yaw: number;
}

/**
 * Angles are degrees about the model's axes rather than the parent's, so a level head stays level whatever the chest
 * does. A positive X leans the body forward, and swings back whatever hangs.
 */
export interface Controls {
  /** Of the hips, from rest. */
  readonly shift: Triple;
  readonly angles: Record<'hips' | 'chest' | 'head' | 'cloak' | 'cloak_hem' | `arm_${Side}` | 'hand_right', Triple>;
  readonly feet: Record<Side, Foot>;
}

export interface Pose {
  readonly hips: Vector3;
  /** In the model's frame. A joint that has none follows its parent. */
  readonly rotations: Partial<Record<Joint, Quaternion>>;
}

const DOWN = new Vector3(0, -1, 0);
const ACROSS = new Vector3(1, 0, 0);

/** Reaches for the ankle with the knee forward. The thigh and the shin are equally long. */
function solveLeg(side: Side, hips: Vector3, pelvis: Quaternion, foot: Foot): [string, Quaternion][] {
  const socket = offsetFromParent(`thigh_${side}`).applyQuaternion(pelvis).add(hips);
  const reach = foot.ankle.clone().sub(socket);
  const bend = Math.acos(Math.min(1, reach.length() / (2 * offsetFromParent(`shin_${side}`).length())));
  const aim = new Quaternion().setFromUnitVectors(DOWN, reach.normalize()).multiply(turned(0, foot.yaw));
  const bent = (angle: number): Quaternion => aim.clone().multiply(new Quaternion().setFromAxisAngle(ACROSS, angle));
  return [
    [`thigh_${side}`, bent(-bend)],
    [`shin_${side}`, bent(bend)],
    [`foot_${side}`, turned(foot.pitch, foot.yaw)],
  ];
}

export function solvePose({ shift, angles, feet }: Controls): Pose {
  const hips = restPosition('hips').add(new Vector3(...shift));
  const pelvis = turned(...angles.hips);
  const rotations = Object.fromEntries([
    ...Object.entries(angles).map(([joint, degrees]) => [joint, turned(...degrees)]),
    ...solveLeg('left', hips, pelvis, feet.left),
    ...solveLeg('right', hips, pelvis, feet.right),
  ]);
  return { hips, rotations };
}
