import { MathUtils, type Vector3 } from 'three';
import { cycle, type Shape, type Triple, TURN, warp } from '../shapes.ts';

/** Seeded irregularity. Each model gets dice of its own, so changing one leaves the others as they were. */
export class Dice {
  private rolls = 0;

  between(low: number, high: number): number {
    return MathUtils.lerp(low, high, scramble(++this.rolls));
  }

  pick<T>(items: readonly T[]): T {
    return cycle(items, Math.floor(this.between(0, items.length)));
  }

  /** A point on the ground, within a circle. */
  spot(radius: number): Triple {
    const [angle, distance] = [this.between(0, TURN), radius * Math.sqrt(this.between(0, 1))];
    return [distance * Math.sin(angle), 0, distance * Math.cos(angle)];
  }

  /** Moves each point by up to `amount` on each axis. Faces that met still meet. */
  roughen(shape: Shape, amount: number): Shape {
    const moved = new Map<string, Vector3>();
    const nudge = (value: number): number => value + this.between(-amount, amount);
    return warp(shape, (point) => {
      const key = point.clone().multiplyScalar(1000).round().toArray().join();
      const target = moved.get(key) ?? point.fromArray(point.toArray().map(nudge));
      moved.set(key, target);
      return target;
    });
  }
}

function scramble(count: number): number {
  return MathUtils.seededRandom(Math.imul(count, 0x9e3779b1));
}
