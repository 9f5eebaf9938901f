import { script } from 'darkwind';
import { playMusic, roomState, TUNES } from './music.ts';

export default script({
  roomState,
  prompt: 'Change the music',
  on: {
    start: ({ room }) => playMusic(room),
    use({ room, player }) {
      room.state.tune = (room.state.tune + 1) % (TUNES.length + 1);
      playMusic(room);
      room.sound('click');
      const tune = TUNES[room.state.tune];
      player.say(tune ? `Now playing: ${tune.title}.` : 'The music is off.', { hint: true });
    },
  },
});
