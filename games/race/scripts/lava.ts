// Whatever burns: the sea, and the fire that rides on platforms.

import { script } from 'darkwind';
import { sendBack } from './racer.ts';
import { isOnCourse, LOBBY, playerState, roomState } from './state.ts';

export default script({
  roomState,
  playerState,
  on: {
    enter({ self, room, player }) {
      player.sound('splash');
      if (isOnCourse(player)) sendBack(room, player);
      else if (self.place === LOBBY) player.respawn();
    },
  },
});
