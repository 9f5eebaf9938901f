// Every foe but the king: it chases the nearest hero, marks the ground, and strikes there. Its template's props make
// the kinds differ.

import { script, type WorldObject } from 'darkwind';
import { warn } from './hazard.ts';
import { dropCoins } from './loot.ts';
import { nearestFighter } from './party.ts';
import { type Dungeon, type Hero, SHARED } from './state.ts';
import { along, distance, offset, yawToward } from './vectors.ts';
import { type Hit, wound } from './wounds.ts';

const PROPS = {
  health: 40,
  grit: 0.3,
  coins: 2,
  speed: 3,
  /** Metres from which it attacks. */
  reach: 2,
  damage: 10,
  /** The template that marks its blow. */
  warning: 'bite-warning',
  /** How far ahead of a hero it aims, in metres. */
  lead: 0,
  /** Seconds before the blow, and after it. */
  windup: 0.7,
  rest: 1,
  /** A template, of which two take its place when it dies. */
  splitsInto: '',
};
const STATE = { life: 1, pace: 1, busyUntil: 0, mark: '' };
type Foe = WorldObject<typeof PROPS, typeof STATE>;

const STUN = { seconds: 1.6, metres: 2.5 };

function attack(room: Dungeon, self: Foe, hero: Hero): void {
  const { warning, lead, windup, rest, damage } = self.props;
  self.moveTo(self.position, { yaw: yawToward(self.position, hero.position), seconds: 0.2 });
  self.state.mark = warn(room, warning, offset(hero.position, along(hero.yaw, lead)), windup, damage).id;
  self.state.busyUntil = room.time + windup + rest;
}

function think(room: Dungeon, self: Foe): void {
  if (room.time < self.state.busyUntil) return;
  const { speed, reach } = self.props;
  const hero = nearestFighter(room, self.position);
  if (!hero) self.stop();
  else if (distance(self.position, hero.position) < reach) attack(room, self, hero);
  else self.follow(hero, { speed: speed * self.state.pace, within: reach * 0.6 });
}

function reel(room: Dungeon, self: Foe, from: Hero): void {
  const yaw = yawToward(from.position, self.position);
  // A slide goes through walls, so it must stop short of them.
  const ignore = room.objects({ script: 'foe' });
  const wall = room.ray(offset(self.position, [0, 0.5, 0]), along(yaw, 1), { distance: STUN.metres + 1, ignore });
  const metres = wall ? Math.max(wall.distance - 1, 0) : STUN.metres;
  self.moveTo(offset(self.position, along(yaw, metres)), { seconds: 0.2 });
  self.state.busyUntil = room.time + STUN.seconds;
}

export default script({
  ...SHARED,
  props: PROPS,
  state: STATE,
  on: {
    start({ self, room }) {
      // Each has a pace of its own, or a pack would walk as one.
      self.state.pace = 0.8 + 0.4 * room.random();
      self.state.busyUntil = room.time + 0.5 + room.random();
      self.setLook({ bar: 1 });
      self.every('think', 0.25);
    },
    timer({ self, room, name }) {
      if (name === 'think') think(room, self);
      if (name === 'flash') self.setLook({ color: null });
    },
    message({ self, room, name, data }) {
      if (name !== 'hit') return;
      const hit: Hit = data;
      const { position, props } = self;
      const mark = room.find(self.state.mark);
      const hero = room.player(hit.by);
      if (wound(room, self, hit)) {
        mark?.remove();
        dropCoins(room, position, props.coins);
        if (room.random() < 0.08) room.spawn('heart-drop', position);
        if (props.splitsInto) for (const yaw of [90, -90]) room.spawn(props.splitsInto, position, { yaw });
      } else if (hit.stuns && hero) {
        mark?.remove();
        reel(room, self, hero);
      }
    },
  },
});
