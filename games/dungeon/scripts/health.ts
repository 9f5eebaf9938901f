// How heroes are hurt and healed. rescue.ts looks after those who have fallen.

import { showHealth, showPurse } from './hud.ts';
import { byDepth } from './party.ts';
import type { Dungeon, Hero } from './state.ts';
import { levelOf, outfit } from './upgrades.ts';

/** Seconds after a wound in which no other lands, so that a crowd cannot fell a hero at once. */
const GRACE = 0.5;
const FREE_POTIONS = 2;
const CRAWL = { speed: 0.8, runSpeed: 0.8, jump: 0, stunned: true };

export function isUnhurt(hero: Hero): boolean {
  return hero.state.health >= levelOf(hero, 'shield').value;
}

export function heal(hero: Hero, amount: number): void {
  if (hero.state.health === 0) return;
  hero.state.health = Math.min(hero.state.health + amount, levelOf(hero, 'shield').value);
  showHealth(hero);
}

export function hurt(room: Dungeon, hero: Hero, damage: number): void {
  if (room.time < hero.state.safeUntil) return;
  hero.state.safeUntil = room.time + GRACE;
  hero.state.health = Math.max(hero.state.health - Math.round(damage * byDepth(room, 0.25)), 0);
  hero.sound('thud');
  hero.push([0, 3, 0]);
  showHealth(hero);
  if (hero.cue === null) hero.play('hit');
  if (hero.state.health > 0) return;
  hero.setMovement(CRAWL);
  hero.setLook({ stance: 'felled' });
  room.say(`${hero.name} has fallen!`);
}

/** Puts a hero on their feet, with a share of their full health. */
export function raise(room: Dungeon, hero: Hero, share: number): void {
  hero.state.health = Math.ceil(levelOf(hero, 'shield').value * share);
  hero.state.safeUntil = room.time + 2;
  hero.state.downFor = 0;
  hero.state.tendedFor = 0;
  hero.hud.remove('fallen');
  hero.setLook({ stance: null });
  outfit(hero);
  showHealth(hero);
}

/** Readies a hero to set out. The potions keep one who is losing from losing ever faster. */
export function restore(room: Dungeon, hero: Hero): void {
  hero.give('potion', Math.max(FREE_POTIONS - hero.count('potion'), 0));
  raise(room, hero, 1);
  showPurse(hero);
}
