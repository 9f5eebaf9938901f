import { clamp } from '../common/clamp.ts';
import type { Look } from './messages.ts';

const PITCH_RADIANS = [-0.6, 1.3] as const;
const DISTANCE_METRES = [1.5, 10] as const;

/** A page keeps its look within these, so that turning back from a limit takes effect at once. */
export function limitedLook({ yaw, pitch, distance }: Look): Look {
  return { yaw, pitch: clamp(pitch, ...PITCH_RADIANS), distance: clamp(distance, ...DISTANCE_METRES) };
}
