// What coins can buy for good, and what it does for a hero.

import type { Hero } from './state.ts';

export type Upgrade = keyof Hero['state']['upgrades'];

interface Level {
  name: string;
  price: number;
  value: number;
  /** What the traveler is seen to carry. */
  item?: string;
}

/** A hero begins at the first level of each. */
export const UPGRADES: Record<Upgrade, { unit: string; levels: Level[] }> = {
  blade: {
    unit: 'damage',
    levels: [
      { name: 'Iron sword', price: 0, value: 10, item: 'iron-sword' },
      { name: 'Steel sword', price: 60, value: 14, item: 'steel-sword' },
      { name: 'Ember sword', price: 160, value: 19, item: 'ember-sword' },
      { name: 'Star sword', price: 400, value: 26, item: 'star-sword' },
    ],
  },
  shield: {
    unit: 'health',
    levels: [
      { name: 'No shield', price: 0, value: 100 },
      { name: 'Oak shield', price: 45, value: 130, item: 'oak-shield' },
      { name: 'Steel shield', price: 130, value: 165, item: 'steel-shield' },
      { name: 'Sun shield', price: 320, value: 210, item: 'sun-shield' },
    ],
  },
  boots: {
    unit: 'speed',
    levels: [
      { name: 'Old boots', price: 0, value: 4.4 },
      { name: 'Swift boots', price: 70, value: 5 },
      { name: 'Winged boots', price: 220, value: 5.6 },
    ],
  },
};

export function levelOf(hero: Hero, upgrade: Upgrade): Level {
  const { levels } = UPGRADES[upgrade];
  return levels[Math.min(hero.state.upgrades[upgrade], levels.length - 1)] as Level;
}

export function nextLevel(hero: Hero, upgrade: Upgrade): Level | undefined {
  return UPGRADES[upgrade].levels[hero.state.upgrades[upgrade] + 1];
}

/** Makes the traveler carry what the hero has bought, and move as fast. */
export function outfit(hero: Hero): void {
  for (const { item } of [levelOf(hero, 'blade'), levelOf(hero, 'shield')]) {
    if (!item) continue;
    if (hero.count(item) === 0) hero.give(item);
    hero.equip(item);
  }
  const speed = levelOf(hero, 'boots').value;
  hero.setMovement({ speed, runSpeed: speed * 1.4 });
}
