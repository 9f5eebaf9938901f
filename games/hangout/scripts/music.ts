// Each tune is a zone of music over the whole terrace, and at most one of them is shown.

import type { Room } from 'darkwind';

export const TUNES = [
  { zone: 'nocturne-zone', title: 'Nocturne' },
  { zone: 'bossa-zone', title: 'Bossa' },
];

export const roomState = {
  /** An index into TUNES. One past the last is silence. */
  tune: 0,
  /** The players who are on the stage. The music waits for them. */
  speakers: [] as number[],
};

export function playMusic(room: Room<typeof roomState>): void {
  for (const [index, { zone }] of TUNES.entries()) {
    const plays = index === room.state.tune && room.state.speakers.length === 0;
    if (plays) room.object(zone).show();
    else room.object(zone).hide();
  }
}
