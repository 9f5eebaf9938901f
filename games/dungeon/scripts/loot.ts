// What lies about to be walked over. Whoever picks up coins or a key, every hero gets as much, so nobody races a friend.

import { type Point, script } from 'darkwind';
import { heal } from './health.ts';
import { showPurse } from './hud.ts';
import { byDepth, byParty } from './party.ts';
import { type Dungeon, SHARED } from './state.ts';

export function dropCoins(room: Dungeon, at: Point, worth: number): void {
  // A larger party meets more foes, so each is worth less.
  const coins = Math.ceil((worth * byDepth(room, 0.5)) / byParty(room, 0.3));
  room.spawn('coin-drop', at, { props: { coins } });
}

export default script({
  ...SHARED,
  props: { coins: 0, health: 0, item: '' },
  on: {
    enter({ self, room, player }) {
      if (player.state.health === 0) return;
      const { coins, health, item } = self.props;
      if (health > 0) heal(player, health);
      for (const hero of room.players()) {
        hero.state.coins += coins;
        if (item) hero.give(item);
        showPurse(hero);
      }
      room.sound(coins > 0 ? 'take' : 'chime');
      self.remove();
    },
  },
});
