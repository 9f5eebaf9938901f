// The warden gives each hero a blessing for the run, and sends latecomers after the party.

import { script } from 'darkwind';
import { sendToCheckpoint } from './party.ts';
import { type Blessing, type Dungeon, type Hero, SHARED } from './state.ts';

const BLESSINGS: { id: Blessing; text: string; note: string }[] = [
  { id: 'fury', text: 'Fury', note: 'Some strikes hit twice as hard' },
  { id: 'storm', text: 'Storm', note: 'Whirl twice as often' },
  { id: 'hearth', text: 'Hearth', note: 'Each hit heals you a little' },
];

function offerPassage(room: Dungeon, hero: Hero): void {
  hero.ask({
    id: 'passage',
    text:
      room.players().length > 1 ? 'The others have gone ahead. Shall I send you after them?' : 'Shall I send you on?',
    choices: [
      { id: 'go', text: 'Send me' },
      { id: 'stay', text: 'I will walk' },
    ],
  });
}

export default script({
  ...SHARED,
  prompt: 'Talk to the warden',
  on: {
    use({ room, player }) {
      if (player.state.blessing) {
        offerPassage(room, player);
      } else {
        const text =
          'The Cinder King has woken, three halls below. Put him back to sleep. Which blessing will you take?';
        player.ask({ id: 'blessing', text, choices: BLESSINGS });
      }
    },
    choice({ room, player, dialogue, choice }) {
      const blessing = BLESSINGS.find(({ id }) => id === choice);
      if (dialogue === 'blessing' && blessing) {
        player.state.blessing = blessing.id;
        player.sound('chime');
        player.hud.remove('goal');
        player.say('Strike whatever is near. Whirl to throw back a crowd, and drink when you are hurt.', {
          hint: true,
        });
        if (room.state.checkpoint) offerPassage(room, player);
        room.send('blessed');
      } else if (choice === 'go') {
        sendToCheckpoint(room, player);
      }
    },
  },
});
