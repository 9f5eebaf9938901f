// The king's attacks. Each marks the ground, and gives the seconds for which he then stands still.

import type { WorldObject } from 'darkwind';
import { warn } from './hazard.ts';
import { announce, COLORS } from './hud.ts';
import { fighters } from './party.ts';
import type { Dungeon, Hero } from './state.ts';
import { along, offset, yawToward } from './vectors.ts';

export type Move = (room: Dungeon, king: Pick<WorldObject, 'position'>, target: Hero) => number;

/** All round him. Back away. */
export const slam: Move = (room, king) => {
  warn(room, 'quake-warning', king.position, 1.2, 30);
  return 2.2;
};

/** A line of fire that runs at one hero. Step aside. */
export const fissure: Move = (room, king, target) => {
  const yaw = yawToward(king.position, target.position);
  for (let step = 0; step < 5; step++) {
    warn(room, 'fire-warning', offset(king.position, along(yaw, 2 + 3 * step)), 0.9 + 0.12 * step, 24);
  }
  return 1.8;
};

/** Under each hero, and then beside them. Find the gap. */
export const rain: Move = (room) => {
  for (const hero of fighters(room)) {
    warn(room, 'fire-warning', hero.position, 1, 20);
    warn(room, 'fire-warning', offset(hero.position, along(room.random(0, 359), 3.5)), 1.6, 20);
  }
  return 1.6;
};

/** The whole hall, but for two circles. Run for one. */
export const inferno: Move = (room) => {
  if (!room.state.hall) return 0;
  const middle = room.object(room.state.hall).position;
  const yaw = 90 * room.random(0, 1);
  for (const metres of [-7, 7]) room.spawn('safe-circle', offset(middle, along(yaw, metres)));
  warn(room, 'hall-warning', middle, 4, 50);
  announce(room, 'Run to a green circle!', COLORS.good);
  room.sound('bell');
  return 6;
};
