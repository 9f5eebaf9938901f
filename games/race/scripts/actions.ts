// What the world's `actions` do.

import { script } from 'darkwind';
import { COLORS, showTip } from './format.ts';
import { sendBack, sendToLobby } from './racer.ts';
import { isOnCourse, playerState, type Race, type Racer, REFEREE, roomState } from './state.ts';
import { twistOf } from './twists.ts';

const CONFIRM_SECONDS = 2;

export default script({
  /** A dash's speed forward and up, in m/s, and the seconds until the next. */
  props: { speed: 7, lift: 6, seconds: 3 },
  roomState,
  playerState,
  on: {
    action({ self, room, player, name }) {
      if (name === 'dash') dash(room, player, self.props);
      else if (!isOnCourse(player)) return;
      else if (name === 'retry') sendBack(room, player);
      else if (name === 'retire') retire(room, player);
    },
  },
});

function dash(room: Race, player: Racer, props: { speed: number; lift: number; seconds: number }): void {
  const isHeld = isOnCourse(player) && room.state.phase === 'countdown';
  if (isHeld || room.time < player.state.dashReadyAt) return;
  const seconds = (isOnCourse(player) && twistOf(room).dashSeconds) || props.seconds;
  const [x, , z] = player.forward;
  player.push([x * props.speed, props.lift, z * props.speed]);
  player.play('lunge');
  player.state.dashReadyAt = room.time + seconds;
  player.hud.set('dash', { label: 'Dash in', countdown: seconds, seconds, at: 'left', color: COLORS.dash });
}

function retire(room: Race, player: Racer): void {
  // The results are about to take everyone home.
  if (room.state.phase === 'results') return;
  // It takes two presses, since on a phone it is near the jump button.
  if (room.time >= player.state.mayRetireUntil) {
    player.state.mayRetireUntil = room.time + CONFIRM_SECONDS;
    showTip(player.hud, 'Press it again to leave the race.', CONFIRM_SECONDS);
    return;
  }
  player.hud.remove('tip');
  sendToLobby(room, player);
  room.object(REFEREE).send('review');
}
