// Takes one player on to the course, along it, and off it again.

import type { Movement, Point } from 'darkwind';
import { COURSES } from './courses.ts';
import { COLORS, clock } from './format.ts';
import { medalFor, recordsOf } from './records.ts';
import { isOnCourse, LOBBY, RACING, type Race, type Racer } from './state.ts';
import { twistOf } from './twists.ts';

const HELD: Movement = { speed: 0, runSpeed: 0, jump: 0 };
/** In metres. */
const RUN_UP = 2.5;

/** The round's movement, with `boost` on top of it. */
export function setPace(room: Race, player: Racer, boost?: Movement): void {
  if (!isOnCourse(player)) player.setMovement(null);
  else player.setMovement(room.state.phase === 'countdown' ? HELD : { ...twistOf(room).movement, ...boost });
}

/** Lights the next checkpoint, for this player alone. */
export function aimAt(room: Race, player: Racer, checkpoint: string): void {
  room.find(player.state.next)?.setLook({ color: null }, player);
  room.find(checkpoint)?.setLook({ color: COLORS.good }, player);
  player.state.next = checkpoint;
}

/** Behind the object, for a run-up, and spread out, so that a crowd does not stand in one spot. */
function sendTo(room: Race, player: Racer, id: string): void {
  const { position, place, yaw } = room.object(id);
  const [x, y, z] = position;
  const aside = [0, 1, -1, 2, -2][(player.id - 1) % 5] ?? 0;
  const [sin, cos] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
  player.teleport([x + aside * cos + RUN_UP * sin, y, z - aside * sin + RUN_UP * cos], { place, yaw });
}

export function sendToGrid(room: Race, player: Racer): void {
  const { course, round } = room.state;
  Object.assign(player.state, { round, last: `${course}-grid`, splits: {}, dashReadyAt: 0 });
  player.team = RACING;
  player.hud.remove('guide');
  player.hud.set('clock', { text: clock(0) });
  aimAt(room, player, `${course}-start`);
  setPace(room, player);
  sendTo(room, player, player.state.last);
}

export function sendBack(room: Race, player: Racer): void {
  if (player.team === RACING && twistOf(room).losesCheckpoints) sendToGrid(room, player);
  else sendTo(room, player, player.state.last);
}

/** Each booth shows the player's own best time and medal. */
function showBests(room: Race, player: Racer): void {
  for (const course of Object.keys(COURSES)) {
    const best = recordsOf(room, course).of(player)?.score;
    const color = medalFor(course, best ?? Infinity)?.color ?? COLORS.unearned;
    room.object(`${course}-medal`).setLook({ label: best === undefined ? null : clock(best), color }, player);
  }
}

export function sendToLobby(room: Race, player: Racer, spot: Point = room.object('lobby-spot').position): void {
  player.team = null;
  player.hud.remove('clock');
  player.hud.set('guide', { text: 'Step into a booth to race', at: 'bottom' });
  aimAt(room, player, '');
  setPace(room, player);
  showBests(room, player);
  player.teleport(spot, { place: LOBBY, yaw: 0 });
}
