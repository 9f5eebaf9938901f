// A course is a chain of these, from the start line to the finish. Each counts only in its turn.

import { script } from 'darkwind';
import { finish } from './finish.ts';
import { COLORS, clock, gap, ordinal } from './format.ts';
import { aimAt } from './racer.ts';
import { rankProgress } from './standings.ts';
import { playerState, RACING, type Race, type Racer, roomState } from './state.ts';

/** The player's rank, and how this run compares with its best. */
function showSplit(room: Race, player: Racer, checkpoint: string, time: number, rank: number): void {
  const best = room.state.twist ? undefined : player.state.bestSplits[checkpoint];
  const text = `${ordinal(rank)} · ${best === undefined ? clock(time) : gap(time - best)}`;
  player.hud.set('split', { text, color: time > (best ?? time) ? COLORS.bad : COLORS.good, seconds: 2.5 });
  player.sound('chime');
}

export default script({
  /** The id of the checkpoint after this one. The finish has none. */
  props: { next: '' },
  roomState,
  playerState,
  on: {
    enter({ self, room, player }) {
      const { state } = player;
      // The trigger is tall enough to catch whoever flies over the arch, so it reaches under the ground too.
      const isBelow = player.position[1] < self.position[1] - 1;
      if (room.state.phase !== 'race' || player.team !== RACING || self.id in state.splits || isBelow) return;
      if (self.id !== state.next) return player.say('You have missed a gate. Go back to the green one.');

      const gates = Object.keys(state.splits).length;
      if (gates === 0) {
        state.startedAt = room.time;
        player.hud.set('clock', { stopwatch: 0 });
      }
      const time = room.time - state.startedAt;
      state.splits[self.id] = time;
      state.last = self.id;
      aimAt(room, player, self.props.next);
      if (!self.props.next) return finish(room, player, time);

      const rank = rankProgress(room, player, gates);
      if (gates > 0) showSplit(room, player, self.id, time, rank);
    },
  },
});
