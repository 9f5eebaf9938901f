// The stage's zone carries a voice to everyone by itself. This only says who is on it, and stops the music for them.

import { type Room, script } from 'darkwind';
import { playMusic, roomState } from './music.ts';

const MAX_NAMED = 3;

function setSpeakers(room: Room<typeof roomState>, ids: number[]): void {
  const speakers = ids.flatMap((id) => room.player(id) ?? []).filter(({ present }) => present);
  room.state.speakers = speakers.map(({ id }) => id);
  playMusic(room);
  if (speakers.length === 0) {
    room.hud.remove('on-stage');
    return;
  }
  const names = speakers.slice(0, MAX_NAMED).map(({ name }) => name);
  const more = speakers.length - names.length;
  room.hud.set('on-stage', {
    at: 'top',
    label: 'On stage',
    text: names.join(', ') + (more ? ` and ${more} more` : ''),
  });
}

export default script({
  roomState,
  on: {
    enter: ({ room, player }) => setSpeakers(room, [...new Set([...room.state.speakers, player.id])]),
    leave: ({ room, player }) =>
      setSpeakers(
        room,
        room.state.speakers.filter((id) => id !== player.id),
      ),
  },
});
