// Each hero can open it once in a run. It looks empty only to those who have.

import { script } from 'darkwind';
import { announce, showPurse } from './hud.ts';
import { byDepth } from './party.ts';
import { SHARED } from './state.ts';

export default script({
  ...SHARED,
  prompt: 'Open the chest',
  props: { coins: 25, locked: true },
  state: { openedBy: [] as number[] },
  on: {
    use({ self, room, player }) {
      if (self.state.openedBy.includes(player.id)) return;
      if (self.props.locked && !player.take('chest-key')) {
        announce(player, 'Locked. Break urns to find a key');
        return;
      }
      const coins = Math.round(self.props.coins * byDepth(room, 0.5));
      self.state.openedBy.push(player.id);
      self.setLook({ color: '#505058', prompt: '' }, player);
      player.state.coins += coins;
      player.give('potion');
      player.sound('open');
      showPurse(player);
      announce(player, `${coins} coins and a potion`);
    },
    message({ self, room, name }) {
      if (name !== 'reset') return;
      self.state.openedBy = [];
      for (const hero of room.players()) self.setLook({ color: null, prompt: null }, hero);
    },
    // For one who was away when it was filled again.
    join({ self, player }) {
      if (!self.state.openedBy.includes(player.id)) self.setLook({ color: null, prompt: null }, player);
    },
  },
});
