// The traveler stands on the origin and faces +Z, so its right hand is toward -X.

import { Vector3 } from 'three';
import { binder } from '../weights.ts';

export const BONES = {
  hips: [[0, 0.74, 0]],
  chest: [[0, 0.86, 0], 'hips'],
  head: [[0, 1.14, 0], 'chest'],
  cloak: [[0, 1.04, -0.1], 'chest'],
  cloak_hem: [[0, 0.72, -0.2], 'cloak'],
  cloak_tip: [[0, 0.36, -0.3], 'cloak_hem'],
  arm_left: [[0.17, 1.05, 0], 'chest'],
  forearm_left: [[0.25, 0.86, 0.005], 'arm_left'],
  hand_left: [[0.315, 0.745, 0.165], 'forearm_left'],
  arm_right: [[-0.17, 1.05, 0], 'chest'],
  forearm_right: [[-0.25, 0.86, 0.005], 'arm_right'],
  hand_right: [[-0.315, 0.745, 0.165], 'forearm_right'],
  thigh_left: [[0.09, 0.7, 0], 'hips'],
  shin_left: [[0.09, 0.39, 0], 'thigh_left'],
  foot_left: [[0.09, 0.08, 0], 'shin_left'],
  thigh_right: [[-0.09, 0.7, 0], 'hips'],
  shin_right: [[-0.09, 0.39, 0], 'thigh_right'],
  foot_right: [[-0.09, 0.08, 0], 'shin_right'],
} as const;

export type Joint = keyof typeof BONES;
export type Side = 'left' | 'right';

export const JOINTS = Object.keys(BONES) as Joint[];
export const { bind, fade } = binder(JOINTS);

/** Where a sole meets the ground, along Z from under the ankle. The foot rolls over these two. */
export const HEEL_Z = -0.06;
export const TOE_Z = 0.14;

export const parentOf = (joint: Joint): Joint | undefined => BONES[joint].at(1) as Joint | undefined;

export function restPosition(joint: Joint): Vector3 {
  return new Vector3(...BONES[joint][0]);
}

export function offsetFromParent(joint: Joint): Vector3 {
  const parent = parentOf(joint);
  return parent ? restPosition(joint).sub(restPosition(parent)) : restPosition(joint);
}
