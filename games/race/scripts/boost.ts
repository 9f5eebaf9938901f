// A racer is faster for as long as it is in the trigger, which reaches over the jump at the end of the strip.

import { script } from 'darkwind';
import { setPace } from './racer.ts';
import { playerState, roomState } from './state.ts';

export default script({
  props: { speed: 13 },
  roomState,
  playerState,
  on: {
    enter({ self, room, player }) {
      setPace(room, player, { speed: self.props.speed, runSpeed: self.props.speed });
      player.sound('lift');
    },
    leave({ room, player }) {
      setPace(room, player);
    },
  },
});
