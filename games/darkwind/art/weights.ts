// Says which joints move which points.

import { MathUtils, type Vector3 } from 'three';
import type { Influences, Piece } from './glb.ts';
import type { Shape } from './shapes.ts';

/** One joint that moves everything, or a rule that shares each point among several. */
export type Binding<Joint extends string> = Joint | ((point: Vector3) => [Joint, number][]);

function weigh<Joint extends string>(binding: Binding<Joint>, point: Vector3, share = 1): [Joint, number][] {
  if (typeof binding === 'string') return [[binding, share]];
  return binding(point).map(([joint, weight]) => [joint, weight * share]);
}

export interface Binder<Joint extends string> {
  /** `low` up to `from` on an axis and `high` beyond `to`, easing between them. */
  fade(axis: 'x' | 'y' | 'z', from: number, to: number, low: Binding<Joint>, high: Binding<Joint>): Binding<Joint>;
  bind(binding: Binding<Joint>, ...shapes: Shape[]): Piece[];
}

/** For a skin with these joints. */
export function binder<Joint extends string>(joints: readonly Joint[]): Binder<Joint> {
  return {
    fade: (axis, from, to, low, high) => (point) => {
      const share = MathUtils.smoothstep(point[axis], from, to);
      return [...weigh(low, point, 1 - share), ...weigh(high, point, share)];
    },
    bind: (binding, ...shapes) => {
      const influences = (point: Vector3): Influences => {
        const totals = new Map<Joint, number>();
        for (const [joint, weight] of weigh(binding, point)) totals.set(joint, weight + (totals.get(joint) ?? 0));
        return [...totals].map(([joint, weight]) => [joints.indexOf(joint), weight]);
      };
      return shapes.map((shape) => ({ shape, influences }));
    },
  };
}
