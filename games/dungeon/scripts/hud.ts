// What stays on the screen. Call these after changing what they show.

import type { Dungeon, Hero } from './state.ts';
import { levelOf } from './upgrades.ts';

export const COLORS = { good: '#6fdc7c', bad: '#ff5a4a', gold: '#ffc94a', magic: '#5fe0d4' };

export function showHealth(hero: Hero): void {
  const { health } = hero.state;
  const max = levelOf(hero, 'shield').value;
  const color = health > max / 3 ? COLORS.good : COLORS.bad;
  hero.hud.set('health', { label: 'Health', bar: health, max, color, at: 'top-left' });
  hero.setLook({ bar: health / max, color, label: health > 0 ? null : 'Down! Stand close to help' });
}

export function showPurse(hero: Hero): void {
  hero.hud.set('coins', { label: 'Coins', counter: hero.state.coins, color: COLORS.gold, at: 'top-left' });
  hero.hud.set('potions', { label: 'Potions', counter: hero.count('potion'), at: 'top-left' });
  const keys = hero.count('chest-key');
  if (keys > 0) hero.hud.set('keys', { label: 'Keys', counter: keys, at: 'top-left' });
  else hero.hud.remove('keys');
}

/** Those who are here, best first. */
export function ranking(room: Dungeon): Hero[] {
  return room.players().sort((one, other) => other.state.glory - one.state.glory);
}

export function showScores(room: Dungeon): void {
  const rows = ranking(room).map((hero) => [hero.name, hero.state.glory]);
  if (rows.length > 1) room.hud.set('scores', { label: 'Glory', list: rows.slice(0, 6), at: 'top-right' });
  else room.hud.remove('scores');
}

/** What the party should do now. */
export function showGoal(room: Dungeon, text: string): void {
  room.hud.set('goal', { text, at: 'top' });
}

export function announce(to: Dungeon | Hero, text: string, color = COLORS.gold): void {
  to.hud.set('news', { text, color, at: 'top', seconds: 3 });
}
