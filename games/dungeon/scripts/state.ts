// The state that all of the game's scripts share.

import type { Player, Room, Vector } from 'darkwind';

export type Blessing = 'fury' | 'storm' | 'hearth';

/** Kept from one run to the next. */
const LASTING = { coins: 0, upgrades: { blade: 0, shield: 0, boots: 0 } };

/** Times on the room's clock. Another room has another clock, so they are put back at each visit. */
export const RESTED = { whirlAt: 0, safeUntil: 0 };

/** Put back at the start of each run. */
export const FRESH = {
  health: 100,
  blessing: null as Blessing | null,
  glory: 0,
  slain: 0,
  rescues: 0,
  /** Seconds that a fallen hero has been down, and has had a friend near. */
  downFor: 0,
  tendedFor: 0,
};

const RUN = {
  /** Each victory leads one deeper, where foes are tougher and richer. */
  depth: 1,
  /** The id of the hall that is to be cleared. Null before the first, and after the last. */
  hall: null as string | null,
  /** Where the fallen wake. Null until the run has begun. */
  checkpoint: null as Vector | null,
  beganAt: 0,
  /** The ids of all who have taken part in this run, here or not. */
  party: [] as number[],
};

/** Spread this into a script, to give its handlers the types below. */
export const SHARED = { roomState: RUN, playerState: { ...LASTING, ...RESTED, ...FRESH } };

export type Hero = Player<typeof SHARED.playerState>;
export type Dungeon = Room<typeof RUN, typeof SHARED.playerState>;
