// What crossing the finish line earns.

import { titleOf } from './courses.ts';
import { COLORS, clock, ordinal } from './format.ts';
import { medalFor, nextMedal, recordsOf } from './records.ts';
import { rankFinish } from './standings.ts';
import { FINISHED, type Race, type Racer, REFEREE } from './state.ts';

/** Returns what there is to say of the time. */
function keepRecord(room: Race, player: Racer, time: number): string[] {
  const { course } = room.state;
  const records = recordsOf(room, course);
  const isBest = records.submit(player, time);
  const own = records.of(player);
  if (isBest) Object.assign(player.state.bestSplits, player.state.splits);
  if (isBest && own?.rank === 1) room.say(`${player.name} has set the record for ${titleOf(course)}: ${clock(time)}`);
  const medal = medalFor(course, time);
  return [medal ? `${medal.name} medal` : '', isBest ? 'Your best' : '', nextMedal(course, own?.score ?? time)];
}

export function finish(room: Race, player: Racer, time: number): void {
  const rank = rankFinish(room, player, time);
  // A twist makes times unfair to compare.
  const remarks = room.state.twist ? [] : keepRecord(room, player, time);
  player.team = FINISHED;
  player.hud.set('clock', { text: clock(time), color: COLORS.gold });
  player.hud.set('result', {
    label: remarks.filter(Boolean).join(' · '),
    text: `${ordinal(rank)} place!`,
    at: 'center',
    color: COLORS.gold,
    seconds: 5,
  });
  player.sound('bell');
  room.burst('magic', player.position, { place: player.place, color: COLORS.gold, count: 120, speed: 7, size: 0.3 });
  room.object(REFEREE).send('review');
}
