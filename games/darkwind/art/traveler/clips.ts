// Each clip is a function of its phase, from 0 to 1, built from whole cycles so that it loops.

import { CubicBezierCurve3, MathUtils, Vector3 } from 'three';
import { TURN, turned } from '../shapes.ts';
import type { Controls, Foot } from './pose.ts';
import { HEEL_Z, restPosition, type Side, TOE_Z } from './skeleton.ts';

export interface Clip {
  readonly name: string;
  readonly seconds: number;
  readonly steps: number;
  readonly at: (phase: number) => Controls;
}

/** Metres covered by one loop of the walk. A world that plays it needs this as its `stride`. */
export const STRIDE = 2;
const WALKING_SPEED = 3.2;
/** The share of a loop that each foot is on the ground. Under a half: at this pace, short legs trot. */
const STANCE = 0.35;
/** How far ahead of the hips a foot lands, in metres. */
const LANDING_Z = 0.27;

/** Peaks at `peak`, and `cycles` times in a loop. */
function wave(phase: number, peak = 0, cycles = 1): number {
  return Math.cos(TURN * cycles * (phase - peak));
}

/** A foot on the ground, which rolls from heel to toe while the ground passes under it at a steady speed. */
function plantedFoot(side: Side, phase: number): Foot {
  const progress = phase / STANCE;
  const pitch = -16 * (1 - MathUtils.smoothstep(progress, 0, 0.3)) + 52 * Math.max(0, (progress - 0.5) * 2) ** 2;
  const pivot = new Vector3(0, 0, pitch < 0 ? HEEL_Z : TOE_Z);
  const ankle = restPosition(`foot_${side}`).sub(pivot).applyQuaternion(turned(pitch)).add(pivot);
  ankle.z += LANDING_Z - STRIDE * phase;
  return { ankle, pitch, yaw: 0 };
}

/** `phase` is 0 as this foot lands. */
function stridingFoot(side: Side, phase: number): Foot {
  if (phase <= STANCE) return plantedFoot(side, phase);
  const progress = (phase - STANCE) / (1 - STANCE);
  const [from, to] = [plantedFoot(side, STANCE), plantedFoot(side, 0)];
  const heelKick = new Vector3(0, 0.2, -0.16).add(from.ankle);
  const reach = new Vector3(0, 0.07, 0.16).add(to.ankle);
  const followThrough = 34 * Math.sin(Math.PI * progress) * (1 - progress);
  return {
    ankle: new CubicBezierCurve3(from.ankle, heelKick, reach, to.ankle).getPoint(progress),
    pitch: MathUtils.lerp(from.pitch, to.pitch, MathUtils.smoothstep(progress, 0.15, 0.9)) + followThrough,
    yaw: 0,
  };
}

/** The left foot lands at 0 and the right at 0.5. The head, the lantern and the cloak each lag a little more. */
function walk(phase: number): Controls {
  const leftLeads = wave(phase, -0.05);
  const onLeft = wave(phase, STANCE / 2);
  const sinking = (lag: number): number => wave(phase, 0.15 + lag, 2);
  return {
    shift: [0.016 * onLeft, -0.052 - 0.024 * sinking(0), 0],
    angles: {
      hips: [5, -9 * leftLeads, 3 * onLeft],
      chest: [8 + 1.5 * sinking(0.03), 8 * leftLeads, -2 * onLeft],
      head: [1 + 2 * sinking(0.08), 2 * leftLeads, 1.5 * wave(phase, 0.8)],
      arm_left: [-6 + 30 * wave(phase, -0.02), 6 * leftLeads, 11],
      arm_right: [-11 - 11 * leftLeads, -16, -20 + 2 * sinking(0.05)],
      hand_right: [7 - 11 * wave(phase, 0.14), 0, -3 * wave(phase, 0.3)],
      cloak: [23 - 3 * sinking(0.08), 4 * wave(phase, 0.08), 3.5 * wave(phase, 0.3)],
      cloak_hem: [40 - 9 * sinking(0.19), 7 * wave(phase, 0.22), 8 * wave(phase, 0.45)],
    },
    feet: { left: stridingFoot('left', phase % 1), right: stridingFoot('right', (phase + 0.5) % 1) },
  };
}

/** Two breaths, one shift of weight from foot to foot, a look to each side, and a breeze. */
function idle(phase: number): Controls {
  const breath = (lag: number): number => wave(phase, 0.2 + lag, 2);
  const onLeft = wave(phase, 0.25);
  const look = Math.tanh(2.5 * wave(phase, 0.35));
  const { y } = restPosition('foot_left');
  return {
    shift: [0.02 * onLeft, -0.014 + 0.004 * breath(0), 0],
    angles: {
      hips: [0, 2 * onLeft, 2.2 * onLeft],
      chest: [-1.6 * breath(0.02), 3 * look, -1 * wave(phase, 0.3)],
      head: [-2 - 1.6 * breath(0.07), 13 * look, 2.5 * wave(phase, 0.45)],
      arm_left: [14 + 2 * breath(0.08), 0, 3 + 1.5 * breath(0.04)],
      arm_right: [-4 + 2 * breath(0.08), -12, -16 - 1.5 * breath(0.04)],
      hand_right: [2.5 * wave(phase, 0.1, 3), 0, 2 * wave(phase, 0.35, 2)],
      cloak: [2 + 1.2 * breath(0.1), 0, 1.2 * wave(phase, 0.4)],
      cloak_hem: [4 + 3 * breath(0.2) + wave(phase, 0, 5), 3 * wave(phase, 0.1, 3), 3 * wave(phase, 0.55)],
    },
    feet: {
      left: { ankle: new Vector3(0.11, y, 0.03), pitch: 0, yaw: 10 },
      right: { ankle: new Vector3(-0.11, y, -0.02), pitch: 0, yaw: -14 },
    },
  };
}

/** A leap: one knee up, the arms out and the cloak full of air. */
function airborne(phase: number): Controls {
  const flutter = (lag: number): number => wave(phase, 0.25 + lag);
  return {
    shift: [0, 0, 0],
    angles: {
      hips: [2, -8, 0],
      chest: [5, 6, 0],
      head: [-5, 0, 0],
      arm_left: [12, 0, 46 + 4 * flutter(0)],
      arm_right: [-22, -10, -42 - 3 * flutter(0)],
      hand_right: [10 + 4 * flutter(0.1), 0, -6],
      cloak: [34 + 3 * flutter(0), 0, 0],
      cloak_hem: [60 + 8 * flutter(0.2), 0, 4 * flutter(0.4)],
    },
    feet: {
      left: { ankle: new Vector3(0.11, 0.3 + 0.015 * flutter(0), 0.14), pitch: 18, yaw: 5 },
      right: { ankle: new Vector3(-0.11, 0.2 - 0.015 * flutter(0), -0.24), pitch: 58, yaw: -5 },
    },
  };
}

export const CLIPS: readonly Clip[] = [
  { name: 'idle', seconds: 6, steps: 40, at: idle },
  { name: 'walk', seconds: STRIDE / WALKING_SPEED, steps: 40, at: walk },
  { name: 'airborne', seconds: 0.8, steps: 8, at: airborne },
];
