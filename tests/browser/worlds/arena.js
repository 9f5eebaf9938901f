import { script } from 'darkwind';

function show(self, room, player) {
  const { coins } = player.state;
  player.hud.set('coins', { counter: coins, label: 'Coins' });
  room.hud.set('scores', { label: 'Scores', list: room.players().map((one) => [one.name, one.state.coins]) });
  self.setLook({ label: `Hit by ${player.name}`, bar: 1 - coins / 10, color: coins > 0 ? '#ff0000' : '#00ff00' });
}

function offer(player) {
  const potion = { id: 'potion', text: 'Potion', note: '2 coins', disabled: player.state.coins < 2 };
  player.hud.set('shop', { panel: 'Shop', body: `Welcome, ${player.name}.`, buttons: [potion] });
}

export default script({
  playerState: { coins: 0 },
  on: {
    start({ room }) {
      room.hud.set('clock', { countdown: 600, label: 'Time left' });
    },
    join({ self, room, player }) {
      player.hud.set('health', { bar: 70, max: 100, label: 'Health', color: '#e8615a' });
      show(self, room, player);
    },
    action({ self, room, player, name }) {
      if (name === 'strike') player.state.coins += 1;
      if (name === 'shop') offer(player);
      if (name === 'talk') player.ask({ speaker: 'Dummy', text: 'Which side?', choices: ['Red', 'Blue'] });
      show(self, room, player);
    },
    button({ self, room, player }) {
      player.state.coins -= 2;
      player.give('potion');
      offer(player);
      show(self, room, player);
    },
    choice({ player, choice }) {
      player.team = choice || null;
      player.say(`You chose ${choice || 'nothing'}.`);
    },
  },
});
