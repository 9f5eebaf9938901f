// The traveler stands on the origin and faces +Z, so its right hand is toward -X. No joint is turned at rest.

import { Vector3 } from 'three';
import type { Triple } from '../shapes.ts';

/** Each joint's place in the model. Parents come first. */
const REST = {
  hips: [0, 0.74, 0],
  chest: [0, 0.86, 0],
  head: [0, 1.14, 0],
  cloak: [0, 1.04, -0.1],
  cloak_hem: [0, 0.72, -0.2],
  arm_left: [0.17, 1.05, 0],
  arm_right: [-0.17, 1.05, 0],
  hand_right: [-0.315, 0.745, 0.165],
  thigh_left: [0.09, 0.7, 0],
  shin_left: [0.09, 0.39, 0],
  foot_left: [0.09, 0.08, 0],
  thigh_right: [-0.09, 0.7, 0],
  shin_right: [-0.09, 0.39, 0],
  foot_right: [-0.09, 0.08, 0],
} as const satisfies Record<string, Triple>;

export type Joint = keyof typeof REST;
export type Side = 'left' | 'right';

export const JOINTS = Object.keys(REST) as Joint[];

export const PARENTS: Record<Joint, Joint | undefined> = {
  hips: undefined,
  chest: 'hips',
  head: 'chest',
  cloak: 'chest',
  cloak_hem: 'cloak',
  arm_left: 'chest',
  arm_right: 'chest',
  hand_right: 'arm_right',
  thigh_left: 'hips',
  shin_left: 'thigh_left',
  foot_left: 'shin_left',
  thigh_right: 'hips',
  shin_right: 'thigh_right',
  foot_right: 'shin_right',
};

/** Where a sole meets the ground, along Z from under the ankle. The foot rolls over these two. */
export const HEEL_Z = -0.06;
export const TOE_Z = 0.14;

export function restPosition(joint: Joint): Vector3 {
  return new Vector3(...REST[joint]);
}

export function offsetFromParent(joint: Joint): Vector3 {
  const parent = PARENTS[joint];
  return parent ? restPosition(joint).sub(restPosition(parent)) : restPosition(joint);
}
