// Brings foes into the hall that is being cleared, and takes them away.

import type { WorldObject } from 'darkwind';
import { puff } from './bursts.ts';
import { byParty } from './party.ts';
import type { Dungeon } from './state.ts';
import { offset } from './vectors.ts';

/** How many of each template a lone hero meets. */
export type Wave = Record<string, number>;

/** From a hall's middle: clear of its pillars, and far from the way in. */
// biome-ignore format: a row of spots
const LAIRS = [[0, 0, -8], [-8, 0, -2], [8, 0, -2], [-3.5, 0, -8], [3.5, 0, -8], [-8, 0, 2], [8, 0, 2]];

export function foesIn(room: Dungeon): WorldObject[] {
  return [...room.objects({ script: 'foe' }), ...room.objects({ script: 'king' })];
}

export function summon(room: Dungeon, wave: Wave): void {
  if (!room.state.hall) return;
  const middle = room.object(room.state.hall).position;
  const crowd = byParty(room, 0.3);
  let count = 0;
  for (const [template, alone] of Object.entries(wave)) {
    // What comes singly, as the king does, does so for any party.
    for (let left = alone === 1 ? 1 : Math.round(alone * crowd); left > 0; left--) {
      const lair = offset(middle, LAIRS[count++ % LAIRS.length] ?? []);
      const spot = offset(lair, [room.random(-1, 1), 0, room.random(-1, 1)]);
      room.spawn(template, spot, { yaw: 180 });
      if (count <= LAIRS.length) puff(room, spot);
    }
  }
}

export function dismissFoes(room: Dungeon): void {
  for (const object of [...foesIn(room), ...room.objects({ script: 'hazard' })]) object.remove();
}
