// What outlasts a round: each course's best times, the medals that they earn, and points for the cup.

import type { Leaderboard } from 'darkwind';
import { COURSES } from './courses.ts';
import { COLORS } from './format.ts';
import type { Race, Racer } from './state.ts';

const MEDALS = [
  { name: 'Gold', color: COLORS.gold },
  { name: 'Silver', color: '#ffffff' },
  { name: 'Bronze', color: '#d9803c' },
];
/** For first, second and third. Every other finisher gets one. */
const POINTS = [5, 3, 2];

export function recordsOf(room: Race, course: string): Leaderboard {
  return room.leaderboard(course, { best: 'lowest', scope: 'world' });
}

export function medalFor(course: string, time: number): (typeof MEDALS)[number] | undefined {
  return MEDALS[COURSES[course]?.medals.findIndex((limit) => time <= limit) ?? -1];
}

/** As "Silver takes 37 s", or empty for one who has gold. */
export function nextMedal(course: string, time: number): string {
  const limits = COURSES[course]?.medals ?? [];
  const index = limits.findLastIndex((limit) => time > limit);
  return index < 0 ? '' : `${MEDALS[index]?.name} takes ${limits[index]} s`;
}

export function awardPoints(room: Race, player: Racer, rank: number): number {
  const cup = room.leaderboard('cup');
  const points = POINTS[rank - 1] ?? 1;
  cup.submit(player, (cup.of(player)?.score ?? 0) + points);
  return points;
}

export function showCup(room: Race): void {
  const leaders = room.leaderboard('cup').top(5);
  const list = leaders.map(({ rank, name, score }) => [rank, name, score]);
  if (list.length > 0) room.hud.set('standings', { label: 'Cup points', list, at: 'right' });
}
