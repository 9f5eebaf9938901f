import { script } from 'darkwind';

export default script({
  state: { isNight: false },
  on: {
    use({ self, room }) {
      const isNight = !self.state.isNight;
      self.state.isNight = isNight;
      self.setLook({ image: isNight ? 'midnight' : null });
      self.part('caption').setLook({ text: isNight ? 'By night' : null });
      room.burst('magic', self.position, { count: 30 });
      room.sound('gravel', self.position);
    },
  },
});
