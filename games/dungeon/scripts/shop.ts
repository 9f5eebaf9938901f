// The pedlar sells upgrades and potions, and follows the party from one passage to the next.

import { type Button, script, type Vector } from 'darkwind';
import { heal } from './health.ts';
import { showPurse } from './hud.ts';
import { type Hero, SHARED } from './state.ts';
import { levelOf, nextLevel, outfit, UPGRADES, type Upgrade } from './upgrades.ts';
import { offset } from './vectors.ts';

const POTION_PRICE = 20;
/** Toward those who come along the passage. */
const FACING = 150;
const KINDS = Object.keys(UPGRADES) as Upgrade[];

function offerOf(hero: Hero, id: Upgrade): Button {
  const [now, next] = [levelOf(hero, id), nextLevel(hero, id)];
  if (!next) return { id, text: now.name, note: 'The best there is', disabled: true };
  const note = `${next.price} coins · ${UPGRADES[id].unit} ${now.value} → ${next.value}`;
  return { id, text: next.name, note, disabled: hero.state.coins < next.price };
}

function showWares(hero: Hero): void {
  const { coins } = hero.state;
  const note = `${POTION_PRICE} coins · you have ${hero.count('potion')}`;
  hero.hud.set('shop', {
    panel: 'The pedlar’s wares',
    body: `You have ${coins} coins. Gear is yours to keep.`,
    buttons: [
      ...KINDS.map((kind) => offerOf(hero, kind)),
      { id: 'potion', text: 'Potion', note, disabled: coins < POTION_PRICE },
    ],
  });
}

/** A button shows what could be afforded when it was drawn, so the purse is checked again. */
function pay(hero: Hero, price: number): boolean {
  if (hero.state.coins < price) return false;
  hero.state.coins -= price;
  hero.sound('take');
  return true;
}

function buy(hero: Hero, kind: Upgrade): void {
  const [now, next] = [levelOf(hero, kind), nextLevel(hero, kind)];
  if (!next || !pay(hero, next.price)) return;
  if (now.item) hero.take(now.item);
  hero.state.upgrades[kind] += 1;
  outfit(hero);
  if (kind === 'shield') heal(hero, next.value - now.value);
}

export default script({
  ...SHARED,
  prompt: 'Trade with the pedlar',
  state: { home: [0, 0, 0] as Vector },
  on: {
    start({ self }) {
      self.state.home = self.position;
    },
    use({ player }) {
      showWares(player);
    },
    button({ player, button }) {
      if (player.state.health === 0) return;
      if (button !== 'potion') buy(player, button as Upgrade);
      else if (pay(player, POTION_PRICE)) player.give('potion');
      showPurse(player);
      showWares(player);
    },
    message({ self, name }) {
      // A walk is planned as it begins, so the gate must have opened by then.
      if (name === 'advanced') self.after('set-off', 1.5);
      if (name === 'reset') self.moveTo(self.state.home, { yaw: FACING });
    },
    timer({ self, room }) {
      const { checkpoint } = room.state;
      if (checkpoint) self.walkTo(offset(checkpoint, [2.6, 0, -2]), { speed: 8 });
    },
    arrive({ self }) {
      if (Math.abs(self.yaw - FACING) > 1) self.moveTo(self.position, { yaw: FACING, seconds: 0.4 });
    },
  },
});
