// Says which joints move which points.

import { MathUtils, type Vector3 } from 'three';
import type { Influences, Piece } from '../glb.ts';
import type { Shape } from '../shapes.ts';
import { JOINTS, type Joint } from './skeleton.ts';

/** One joint that moves everything, or a rule that shares each point among several. */
export type Binding = Joint | ((point: Vector3) => [Joint, number][]);

function weigh(binding: Binding, point: Vector3, share = 1): [Joint, number][] {
  if (typeof binding === 'string') return [[binding, share]];
  return binding(point).map(([joint, weight]) => [joint, weight * share]);
}

/** `low` up to `from` on an axis and `high` beyond `to`, easing between them. */
export function fade(axis: 'x' | 'y' | 'z', from: number, to: number, low: Binding, high: Binding): Binding {
  return (point) => {
    const share = MathUtils.smoothstep(point[axis], from, to);
    return [...weigh(low, point, 1 - share), ...weigh(high, point, share)];
  };
}

export function bind(binding: Binding, ...shapes: Shape[]): Piece[] {
  const influences = (point: Vector3): Influences => {
    const totals = new Map<Joint, number>();
    for (const [joint, weight] of weigh(binding, point)) totals.set(joint, weight + (totals.get(joint) ?? 0));
    return [...totals].map(([joint, weight]) => [JOINTS.indexOf(joint), weight]);
  };
  return shapes.map((shape) => ({ shape, influences }));
}
