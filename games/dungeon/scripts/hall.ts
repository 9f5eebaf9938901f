// A hall sends its waves one after another while heroes are in it, and says `cleared` after the last.

import { script } from 'darkwind';
import { announce, showGoal } from './hud.ts';
import { fighters } from './party.ts';
import { SHARED } from './state.ts';
import { dismissFoes, foesIn, summon, type Wave } from './waves.ts';

export default script({
  ...SHARED,
  /** `gate` is the door that leads to it. */
  props: { name: 'the hall', gate: '', waves: [] as Wave[] },
  state: { sent: 0 },
  on: {
    enter({ player }) {
      player.hud.remove('goal');
    },
    message({ self, room, name }) {
      if (name === 'unlock') {
        room.object(self.props.gate).open = true;
        showGoal(room, `Enter ${self.props.name}`);
        self.every('watch', 1.5);
      } else if (name === 'routed' && room.state.hall === self.id && foesIn(room).length > 0) {
        // The wave that beat the party waits for it to come back.
        dismissFoes(room);
        self.state.sent -= 1;
        showGoal(room, `Enter ${self.props.name} again`);
      } else if (name === 'reset') {
        room.object(self.props.gate).open = false;
        self.state.sent = 0;
        self.cancel('watch');
      }
    },
    timer({ self, room }) {
      if (foesIn(room).length > 0) return;
      const { waves } = self.props;
      const wave = waves[self.state.sent];
      if (!wave) {
        self.cancel('watch');
        room.send('cleared');
      } else if (fighters(room).length > 0) {
        self.state.sent += 1;
        room.object('goal-pointer').hide();
        showGoal(room, `Wave ${self.state.sent} of ${waves.length}`);
        if (self.state.sent === 1 && waves.length > 1) announce(room, 'Step out of the red circles!');
        room.sound('appear');
        summon(room, wave);
      }
    },
  },
});
