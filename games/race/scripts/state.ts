// What the race remembers. Every script that reads it declares it with these defaults.

import type { Player, Room } from 'darkwind';

export const roomState = {
  /** Tells this room from the others that a player's state follows it to. */
  mark: 0,
  phase: 'lobby' as 'lobby' | 'countdown' | 'race' | 'results',
  round: 0,
  /** The id of this round's place. */
  course: '',
  /** The name of this round's twist, or empty. */
  twist: '',
};

export const playerState = {
  /** The mark of the room that the player was last in, and the last round that it entered there. */
  mark: 0,
  round: 0,
  /** The ids of the checkpoint to come back to, and of the one to pass next. */
  last: '',
  next: '',
  /** On the room's clock. */
  startedAt: 0,
  dashReadyAt: 0,
  mayRetireUntil: 0,
  /** Seconds from the start line, by checkpoint: in this run, and in the player's best run of each course. */
  splits: {} as Record<string, number>,
  bestSplits: {} as Record<string, number>,
};

export type Racer = Player<typeof playerState>;
export type Race = Room<typeof roomState, typeof playerState>;

// A player's team says what it is doing, because teams show on nameplates and are quick to list. In the lobby, it is
// the title of what the player has voted for.
export const RACING = 'Racing';
export const FINISHED = 'Finished';

export const isOnCourse = ({ team }: Racer): boolean => team === RACING || team === FINISHED;

/** The place between rounds. */
export const LOBBY = 'paddock';
/** The object that has referee.ts. */
export const REFEREE = 'race-referee';
