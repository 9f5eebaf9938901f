// The phases of a round, in their order. referee.ts says when each begins.

import type { WorldObject } from 'darkwind';
import { COURSES, titleOf, WILD_CARD } from './courses.ts';
import { sendPlayers } from './crowd.ts';
import { COLORS, showTip } from './format.ts';
import { showCup } from './records.ts';
import { clearStandings, standingRows } from './standings.ts';
import { FINISHED, RACING, type Race, type Racer } from './state.ts';
import { TWISTS, twistOf } from './twists.ts';

export type Referee = WorldObject<unknown, { deadline: number | null }>;

const COUNTDOWN_SECONDS = 5;
const RACE_SECONDS = 180;
const RESULTS_SECONDS = 5;

/** Ends the phase in so many seconds, unless it is to end sooner. With a label, everyone sees them count down. */
export function endWithin(self: Referee, room: Race, seconds: number, label?: string): void {
  if (self.state.deadline !== null && self.state.deadline <= room.time + seconds) return;
  self.state.deadline = room.time + seconds;
  self.after('phase', seconds);
  if (label) room.hud.set('deadline', { label, countdown: seconds, at: 'top-left' });
}

function begin(self: Referee, room: Race, phase: Race['state']['phase']): void {
  room.state.phase = phase;
  // The booths' triggers wait for this flag, so one who stands in a booth through the results still gets in.
  room.setFlag('entries-closed', phase === 'results');
  self.state.deadline = null;
  self.cancel('phase');
  room.hud.remove('deadline');
}

const pick = (room: Race, choices: string[]): string => choices[room.random(0, choices.length - 1)] ?? '';

/** Each course and the wild card, with those who voted for it. */
export function ballots(room: Race): { choice: string; voters: Racer[] }[] {
  return [...Object.keys(COURSES), WILD_CARD].map((choice) => ({
    choice,
    voters: room.players({ team: titleOf(choice) }),
  }));
}

export function beginLobby(self: Referee, room: Race): void {
  begin(self, room, 'lobby');
  room.hud.remove('standings');
  showCup(room);
  for (const team of [FINISHED, RACING]) sendPlayers(self, 'go-home', room.players({ team }));
}

export function beginCountdown(self: Referee, room: Race): void {
  const votes = ballots(room);
  const most = Math.max(...votes.map(({ voters }) => voters.length));
  const leading = votes.filter(({ voters }) => voters.length === most).map(({ choice }) => choice);
  const choice = pick(room, leading);
  const isWild = choice === WILD_CARD;
  const otherTwists = Object.keys(TWISTS).filter((twist) => twist !== room.state.twist);

  begin(self, room, 'countdown');
  room.state.round += 1;
  room.state.course = isWild ? pick(room, Object.keys(COURSES)) : choice;
  room.state.twist = isWild ? pick(room, otherTwists) : '';
  clearStandings(room);
  if (isWild) showTip(room.hud, twistOf(room).advice ?? '', COUNTDOWN_SECONDS + 2);
  endWithin(self, room, COUNTDOWN_SECONDS);
  room.hud.set('banner', { label: room.state.twist || 'Get ready', countdown: COUNTDOWN_SECONDS, at: 'center' });
  for (const { voters } of votes) sendPlayers(self, 'line-up', voters);
}

export function beginRace(self: Referee, room: Race): void {
  begin(self, room, 'race');
  endWithin(self, room, RACE_SECONDS, room.state.twist || 'Time left');
  room.hud.set('banner', { text: 'GO!', at: 'center', color: COLORS.good, seconds: 1 });
  sendPlayers(self, 'release', room.players({ team: RACING }));
  // All may have left during the countdown.
  self.send('review');
}

export function beginResults(self: Referee, room: Race): void {
  begin(self, room, 'results');
  endWithin(self, room, RESULTS_SECONDS, 'Next round in');
  room.hud.set('standings', { label: 'Results', list: standingRows(room), at: 'right', color: COLORS.gold });
  sendPlayers(self, 'score', room.players());
}
