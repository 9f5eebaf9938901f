// What a hero's blow does to a foe, the king included.

import type { WorldObject } from 'darkwind';
import { puff, sparks } from './bursts.ts';
import { showScores } from './hud.ts';
import { byDepth, byParty } from './party.ts';
import type { Dungeon } from './state.ts';

/** The data of a `hit` message. */
export interface Hit {
  /** A player's id. */
  by: number;
  damage: number;
  stuns: boolean;
}

/** `life` falls from 1 to 0. `grit` is how much more it can take for each hero past the first. */
type Mortal = WorldObject<{ health: number; grit: number; coins: number }, { life: number }>;

/** Its `flash` timer must take the colour back. True if the blow has killed it, and it is gone. */
export function wound(room: Dungeon, foe: Mortal, hit: Hit): boolean {
  const { health, grit, coins } = foe.props;
  foe.state.life -= hit.damage / (health * byParty(room, grit) * byDepth(room, 0.4));
  sparks(room, foe.position);
  // Shares that add up to 1 can leave a crumb.
  if (foe.state.life > 1e-6) {
    foe.setLook({ bar: foe.state.life, color: '#ff6050' });
    foe.after('flash', 0.15);
    return false;
  }
  const slayer = room.player(hit.by);
  if (slayer) {
    slayer.state.slain += 1;
    slayer.state.glory += coins * room.state.depth;
    showScores(room);
  }
  puff(room, foe.position);
  foe.remove();
  return true;
}
