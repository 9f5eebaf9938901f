import { clamp } from '../common/clamp.ts';
import type { Look } from './messages.ts';

const PITCH_RADIANS = [-0.6, 1.3] as const;
const FIRST_PERSON_PITCH_RADIANS = [-1.4, 1.4] as const;
const DISTANCE_METRES = [1.5, 10] as const;

/** A page keeps its look within these, so that turning back from a limit takes effect at once. */
export function limitedLook(look: Look): Look {
  const [up, down] = look.firstPerson ? FIRST_PERSON_PITCH_RADIANS : PITCH_RADIANS;
  return { ...look, pitch: clamp(look.pitch, up, down), distance: clamp(look.distance, ...DISTANCE_METRES) };
}
