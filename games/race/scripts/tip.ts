// Advice for whoever comes by, until they have a time on that course.

import { script } from 'darkwind';
import { showTip } from './format.ts';
import { recordsOf } from './records.ts';
import { playerState, roomState } from './state.ts';

export default script({
  props: { text: '' },
  roomState,
  playerState,
  on: {
    enter({ self, room, player }) {
      if (!recordsOf(room, self.place).of(player)) showTip(player.hud, self.props.text);
    },
  },
});
