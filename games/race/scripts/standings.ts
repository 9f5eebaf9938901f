// Who leads this round. It is a leaderboard, so the engine sorts it, and breaks ties by who got there first.

import type { Rows, Standing } from 'darkwind';
import { clock } from './format.ts';
import type { Race, Racer } from './state.ts';

const BOARD = 'this-round';
const SHOWN = 5;
/** A racer scores the checkpoints that it has passed. A finisher scores this, less its time. */
const FINISH = 10_000;

const timeOf = ({ score }: Standing): number | null => (score > FINISH / 2 ? FINISH - score : null);

export function standingRows(room: Race): Rows {
  return room
    .leaderboard(BOARD)
    .top(SHOWN)
    .map((standing) => {
      const time = timeOf(standing);
      const progress = standing.score > 0 ? `Gate ${standing.score}` : 'Started';
      return [standing.rank, standing.name, time === null ? progress : clock(time)];
    });
}

function submit(room: Race, player: Racer, score: number): number {
  const board = room.leaderboard(BOARD);
  board.submit(player, score);
  const rank = board.of(player)?.rank ?? Infinity;
  if (rank <= SHOWN) room.hud.set('standings', { label: 'Standings', list: standingRows(room), at: 'right' });
  return rank;
}

/** Both return the player's rank. */
export const rankProgress = (room: Race, player: Racer, gates: number): number => submit(room, player, gates);
export const rankFinish = (room: Race, player: Racer, time: number): number => submit(room, player, FINISH - time);

/** Null for one who has not finished. */
export function finishingRank(room: Race, player: Racer): number | null {
  const standing = room.leaderboard(BOARD).of(player);
  return standing && timeOf(standing) !== null ? standing.rank : null;
}

export function hasFinishers(room: Race): boolean {
  const [leader] = room.leaderboard(BOARD).top(1);
  return leader !== undefined && timeOf(leader) !== null;
}

export function clearStandings(room: Race): void {
  room.leaderboard(BOARD).clear();
  room.hud.remove('standings');
}
