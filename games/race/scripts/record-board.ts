// Shows the best times of one course at a time.

import { script } from 'darkwind';
import { COURSES, titleOf } from './courses.ts';
import { clock } from './format.ts';
import { recordsOf } from './records.ts';
import { playerState, type Race, type Racer, roomState } from './state.ts';

const SHOWN = 8;

function show(room: Race, player: Racer, course: string): void {
  const records = recordsOf(room, course);
  const own = records.of(player);
  const standings = [...records.top(SHOWN), ...(own && own.rank > SHOWN ? [own] : [])];
  const [gold, silver, bronze] = COURSES[course]?.medals ?? [];
  player.hud.set('records', {
    panel: `Records: ${titleOf(course)}`,
    body: `Gold is ${gold} s, silver ${silver} s and bronze ${bronze} s.`,
    rows: standings.map(({ rank, name, score }) => [rank, name, clock(score)]),
    buttons: Object.keys(COURSES).map((id) => ({ id, text: titleOf(id), disabled: id === course })),
  });
}

export default script({
  prompt: 'See the records',
  roomState,
  playerState,
  on: {
    start({ self }) {
      self.setLook({ label: 'Records' });
    },
    use({ room, player }) {
      show(room, player, room.state.course || (Object.keys(COURSES)[0] ?? ''));
    },
    button({ room, player, button }) {
      show(room, player, button);
    },
  },
});
