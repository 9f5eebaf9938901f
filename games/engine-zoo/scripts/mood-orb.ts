import { script } from 'darkwind';

const MOODS = ['#d9534f', '#3f8fe0', '#c9a227'];
const EARSHOT_METRES = 6;

export default script({
  props: { stand: '' },
  state: { moods: 0, applause: 0 },
  on: {
    use({ self, room, player }) {
      const color = MOODS[self.state.moods++ % MOODS.length];
      for (const object of [self, room.object(self.props.stand)]) object.setLook({ color });
      const [x, , z] = self.position;
      room.spawn('mood-sprite', [x + 1, 0, z]).follow(player, { speed: 3 });
      room.spawn('mood-spot', [x + 3, 0.05, z - 3]);
    },
    action({ self, room, player }) {
      if (!room.nearby(self.position, EARSHOT_METRES).players.includes(player)) return;
      self.state.applause += 1;
      self.setLook({ label: `Applause: ${self.state.applause}` });
    },
  },
});
