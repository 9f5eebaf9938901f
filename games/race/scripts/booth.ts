// Between rounds, stepping in is a vote. During one, it joins the race.

import { script } from 'darkwind';
import { COURSES, titleOf } from './courses.ts';
import { showTip } from './format.ts';
import { sendToGrid } from './racer.ts';
import { playerState, REFEREE, roomState } from './state.ts';

export default script({
  /** A key of COURSES. Empty is the wild card. */
  props: { course: '' },
  roomState,
  playerState,
  on: {
    start({ self }) {
      const { course } = self.props;
      self.setLook({ text: `${titleOf(course)}\n${COURSES[course]?.grade ?? 'a twist'}` });
    },
    enter({ self, room, player }) {
      player.sound('click');
      if (room.state.phase === 'lobby') {
        player.team = titleOf(self.props.course);
        player.hud.set('guide', { text: `You are in, with a vote for ${player.team}`, at: 'bottom' });
        room.object(REFEREE).send('review');
      } else if (room.state.phase !== 'results') {
        showTip(player.hud, 'You have joined a race that is on. Your clock starts at the line.');
        sendToGrid(room, player);
      }
    },
  },
});
