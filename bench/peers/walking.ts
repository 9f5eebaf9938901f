// How Darkwind's travelers and bots move, for the peers to do the same.

import { MathUtils } from 'three';

export const TICKS_PER_SECOND = 60;
export const CAPSULE = { halfHeight: 0.48, radius: 0.28 };
export const STANDING_HEIGHT = CAPSULE.halfHeight + CAPSULE.radius + 0.01;
/** In m/s. */
export const WALK_SPEED = 3.2;

const TURN_RADIANS_PER_TICK = 0.22;

/** Seeded. */
export function between(low: number, high: number): number {
  return MathUtils.lerp(low, high, MathUtils.seededRandom());
}

function shortestArc(radians: number): number {
  return MathUtils.euclideanModulo(radians + Math.PI, 2 * Math.PI) - Math.PI;
}

export function turnToward(yaw: number, heading: number, ticks: number): number {
  const arc = shortestArc(heading - yaw);
  const most = TURN_RADIANS_PER_TICK * ticks;
  return Math.abs(arc) <= most ? heading : shortestArc(yaw + Math.sign(arc) * most);
}

/** Walks legs of 0.5 to 2.5 seconds, each on a new heading. */
export class Wanderer {
  #heading = 0;
  #ticksLeft = 0;

  headingAfter(ticks: number): number {
    this.#ticksLeft -= ticks;
    if (this.#ticksLeft <= 0) {
      this.#heading = between(-Math.PI, Math.PI);
      this.#ticksLeft = between(0.5, 2.5) * TICKS_PER_SECOND;
    }
    return this.#heading;
  }
}
