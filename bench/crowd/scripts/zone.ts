import { script } from 'darkwind';

export default script({
  props: { markEvery: 10 },
  state: { visits: 0 },
  roomState: { visits: 0 },
  playerState: { score: 0 },
  on: {
    enter({ self, player, room }) {
      player.state.score += 1;
      room.state.visits += 1;
      self.state.visits += 1;
      if (self.state.visits % self.props.markEvery !== 0) return;
      room.spawn('marker', [player.position[0], 0.15, player.position[2]]);
    },
  },
});
