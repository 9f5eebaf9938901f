// The rules that a wild card can bring.

import type { Movement } from 'darkwind';
import type { Race } from './state.ts';

export interface Twist {
  advice: string;
  movement?: Movement;
  dashSeconds?: number;
  losesCheckpoints?: boolean;
}

export const TWISTS: Record<string, Twist> = {
  Moonwalk: { advice: 'Gravity is low. Take the long way through the air.', movement: { gravity: 12, jump: 2.2 } },
  Turbo: { advice: 'Everyone is fast. Mind the edges.', movement: { speed: 10.5, runSpeed: 10.5 } },
  'Dash frenzy': { advice: 'Your dash comes back almost at once.', dashSeconds: 0.7 },
  'One life': { advice: 'A fall sends you back to the start.', losesCheckpoints: true },
};

export function twistOf(room: Race): Partial<Twist> {
  return TWISTS[room.state.twist] ?? {};
}
