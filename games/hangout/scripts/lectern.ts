import { script } from 'darkwind';

export default script({
  /** `slides` are the ids of the screen's alternates. Its own image comes before them. */
  props: { screen: 'big-screen', slides: ['tide-slide', 'record-slide'] },
  state: { shown: 0 },
  prompt: 'Next slide',
  on: {
    use({ self, room }) {
      self.state.shown = (self.state.shown + 1) % (self.props.slides.length + 1);
      room.object(self.props.screen).setLook({ image: self.props.slides[self.state.shown - 1] ?? null });
    },
  },
});
