// What the world's actions do. A blow is sent as a `hit` message, and its target decides what comes of it.

import { script, type WorldObject } from 'darkwind';
import { heal, isUnhurt } from './health.ts';
import { announce, COLORS, showPurse } from './hud.ts';
import { type Dungeon, type Hero, SHARED } from './state.ts';
import { levelOf } from './upgrades.ts';
import { along, offset, yawToward } from './vectors.ts';
import type { Hit } from './wounds.ts';

const TARGET_SCRIPTS = ['foe', 'king', 'urn', 'dummy'];
const STRIKE = { reach: 2.6, width: 3, targets: 3 };
const WHIRL = { seconds: 9, reach: 4.2, power: 2.5 };
const POTION_HEALTH = 60;

function isTarget(object: WorldObject): boolean {
  return TARGET_SCRIPTS.includes(object.script ?? '');
}

function land(room: Dungeon, hero: Hero, targets: WorldObject[], power: number, stuns: boolean): void {
  const damage = levelOf(hero, 'blade').value * power;
  for (const target of targets) target.send('hit', { by: hero.id, damage, stuns } satisfies Hit);
  room.sound(targets.length > 0 ? 'click' : 'release', hero.position);
  if (hero.state.blessing === 'hearth' && targets.length > 0) heal(hero, 1);
}

/** When the cue `strike` reaches its marker. The engine does not let it be cut short, or begun again before its end. */
function strike(room: Dungeon, hero: Hero): void {
  const from = hero.position;
  // It turns to the nearest target, so that a thumb does as well as a mouse.
  const nearest = room.nearby(from, STRIKE.reach + 1.5, { seenBy: hero }).objects.find(isTarget);
  const yaw = yawToward(from, nearest?.position ?? offset(from, hero.forward));
  // With `seenBy`, what was in reach on the player's screen is hit, although it has moved on since.
  const middle = offset(from, along(yaw, STRIKE.reach / 2));
  const { objects } = room.overlap(middle, [STRIKE.width, 4, STRIKE.reach], { yaw, seenBy: hero });
  const power = hero.state.blessing === 'fury' && room.random() < 0.3 ? 2 : 1;
  // The blade itself may have met something beside the hero on its way.
  const blade = levelOf(hero, 'blade').item;
  const grazed = blade ? hero.touching(blade).objects.filter(({ id }) => !objects.some((each) => each.id === id)) : [];
  land(room, hero, [...objects, ...grazed].filter(isTarget).slice(0, STRIKE.targets), power, false);
  room.spawn('sword-trail', from, { yaw: yaw - 25 }).moveTo(from, { yaw: yaw + 35, seconds: 0.12 });
}

function whirl(room: Dungeon, hero: Hero): void {
  if (room.time < hero.state.whirlAt) return;
  const seconds = hero.state.blessing === 'storm' ? WHIRL.seconds / 2 : WHIRL.seconds;
  hero.state.whirlAt = room.time + seconds;
  hero.hud.set('whirl', { label: 'Whirl in', countdown: seconds, seconds, color: COLORS.magic, at: 'top-left' });
  const { objects } = room.nearby(hero.position, WHIRL.reach, { seenBy: hero });
  land(room, hero, objects.filter(isTarget), WHIRL.power, true);
  hero.play('sweep');
  room.spawn('whirl-trail', hero.position);
}

function drink(hero: Hero): void {
  if (isUnhurt(hero)) {
    announce(hero, 'You are not hurt');
  } else if (hero.take('potion')) {
    heal(hero, POTION_HEALTH);
    hero.play('drink');
    hero.sound('splash');
    showPurse(hero);
  } else {
    announce(hero, 'No potions left. The pedlar sells them', COLORS.bad);
  }
}

export default script({
  ...SHARED,
  on: {
    action({ room, player, name }) {
      if (player.state.health === 0) return;
      if (name === 'whirl') whirl(room, player);
      if (name === 'drink') drink(player);
    },
    marker({ room, player, name }) {
      if (name === 'blow' && player && player.state.health > 0) strike(room, player);
    },
  },
});
