// The course of a run: from the camp, through each hall in turn, to victory, and back to the camp.

import { type Point, script } from 'darkwind';
import { heal, raise, restore } from './health.ts';
import { showResults } from './honours.ts';
import { announce, showGoal, showHealth, showPurse, showScores } from './hud.ts';
import { type Dungeon, FRESH, type Hero, RESTED, SHARED } from './state.ts';
import { offset } from './vectors.ts';
import { dismissFoes } from './waves.ts';

/** From a hall's middle to the passage before it. */
const PASSAGE = [0, 0, 17];
const SECONDS_TO_CELEBRATE = 40;

/** Starts a hero on this run. Coins, upgrades and items are kept. */
function enlist(room: Dungeon, hero: Hero): void {
  room.state.party.push(hero.id);
  Object.assign(hero.state, FRESH);
  hero.respawn();
  restore(room, hero);
  hero.hud.remove('results');
  // This hides the room's goal from the hero, until a blessing or a hall takes it away.
  hero.hud.set('goal', { text: 'Talk to the warden in blue', at: 'top' });
}

function reset(room: Dungeon, depth: number): void {
  Object.assign(room.state, { depth, hall: null, checkpoint: null, party: [] });
  dismissFoes(room);
  for (const loot of room.objects({ script: 'loot' })) loot.remove();
  room.object('hoard-gate').open = false;
  pointAt(room, offset(room.object('camp-warden').position, [0, 2.7, 0]));
  room.hud.remove('next-run');
  room.send('reset');
  for (const hero of room.players()) enlist(room, hero);
  showScores(room);
  if (depth > 1) announce(room, `Depth ${depth}: tougher foes, richer loot`);
}

function pointAt(room: Dungeon, position: Point): void {
  const pointer = room.object('goal-pointer');
  pointer.moveTo(position);
  pointer.show();
}

function unlock(room: Dungeon, id: string): void {
  const hall = room.object(id);
  room.state.hall = id;
  room.state.checkpoint = offset(hall.position, PASSAGE);
  pointAt(room, offset(room.state.checkpoint, [0, 2.5, -4]));
  hall.send('unlock');
  room.send('advanced');
}

function win(room: Dungeon): void {
  room.state.hall = null;
  room.object('hoard-gate').open = true;
  pointAt(room, offset(room.object('hoard-chest').position, [0, 2, 0]));
  showGoal(room, 'Victory! Take the king’s hoard');
  room.hud.set('next-run', { label: 'Back to camp in', countdown: SECONDS_TO_CELEBRATE, at: 'top' });
  showResults(room);
  showScores(room);
}

export default script({
  ...SHARED,
  props: { halls: [] as string[] },
  on: {
    trade({ player }) {
      showPurse(player);
    },

    join({ self, room, player }) {
      Object.assign(player.state, RESTED);
      if (room.state.party.includes(player.id)) {
        showHealth(player);
      } else if (room.players().every(({ id }) => !room.state.party.includes(id))) {
        // Whoever finds the dungeon deserted gets all of it, not the end of someone else's run.
        self.cancel('next-run');
        reset(room, 1);
      } else {
        enlist(room, player);
      }
      showScores(room);
    },
    quit({ room }) {
      showScores(room);
    },
    message({ self, room, name }) {
      const { halls } = self.props;
      if (name === 'blessed' && !room.state.checkpoint && halls[0]) {
        room.state.beganAt = room.time;
        unlock(room, halls[0]);
      } else if (name === 'cleared') {
        for (const hero of room.players()) {
          if (hero.state.health === 0) raise(room, hero, 0.5);
          else heal(hero, 30);
          hero.sound('bell');
        }
        const next = halls[halls.indexOf(room.state.hall ?? '') + 1];
        if (next) {
          announce(room, 'Cleared! An urn here hides the chest’s key');
          unlock(room, next);
        } else {
          win(room);
          self.after('next-run', SECONDS_TO_CELEBRATE);
        }
      }
    },
    timer({ room }) {
      reset(room, room.state.depth + 1);
    },
  },
});
