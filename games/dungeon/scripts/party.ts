// Who is fighting, where they gather, and how hard that makes it. It is asked afresh each time, since players come and go.

import type { Point } from 'darkwind';
import type { Dungeon, Hero } from './state.ts';
import { distance, offset } from './vectors.ts';

const HALL_SIZE = [24, 20, 24];
/** The limits of the foes' templates allow for this many. */
const LARGEST_PARTY = 6;

/** Those who are on their feet in the hall that is being cleared. Foes leave everyone else alone. */
export function fighters(room: Dungeon): Hero[] {
  if (!room.state.hall) return [];
  const { players } = room.overlap(room.object(room.state.hall).position, HALL_SIZE);
  return players.filter((hero) => hero.state.health > 0);
}

export function nearestFighter(room: Dungeon, to: Point): Hero | undefined {
  const ranked = fighters(room).map((hero) => ({ hero, metres: distance(hero.position, to) }));
  return ranked.sort((one, other) => one.metres - other.metres)[0]?.hero;
}

/** Each hero has a spot of their own there, so that a party does not arrive inside one another. */
export function sendToCheckpoint(room: Dungeon, hero: Hero): void {
  const { checkpoint, party } = room.state;
  const aside = [0, -1, 1, -2, 2, -3][party.indexOf(hero.id) % LARGEST_PARTY] ?? 0;
  if (checkpoint) hero.teleport(offset(checkpoint, [aside, 0, 0]), { yaw: 0 });
}

/** 1 for a lone hero, and `share` more for each companion in the fight. */
export function byParty(room: Dungeon, share: number): number {
  return 1 + share * (Math.min(Math.max(fighters(room).length, 1), LARGEST_PARTY) - 1);
}

/** 1 at the first depth, and `share` more for each below it. */
export function byDepth(room: Dungeon, share: number): number {
  return 1 + share * (room.state.depth - 1);
}
