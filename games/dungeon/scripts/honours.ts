// The scoreboards: one run's results, and the tablet in the camp that keeps each hero's best.

import { script } from 'darkwind';
import { ranking } from './hud.ts';
import { type Dungeon, SHARED } from './state.ts';

const VICTORY_GLORY = 100;

export function showResults(room: Dungeon): void {
  const { depth, beganAt } = room.state;
  const heroes = ranking(room);
  for (const hero of heroes) {
    hero.state.glory += VICTORY_GLORY * depth;
    room.leaderboard('glory', { scope: 'world' }).submit(hero, hero.state.glory);
  }
  const seconds = Math.round(room.time - beganAt);
  const body = `Depth ${depth}, in ${Math.floor(seconds / 60)} min ${seconds % 60} s.`;
  const rows = heroes.slice(0, 10).map(({ name, state }) => [name, state.slain, state.rescues, state.glory]);
  for (const hero of heroes) {
    hero.hud.set('results', {
      panel: 'The king has fallen',
      body,
      rows: [['Hero', 'Slain', 'Rescues', 'Glory'], ...rows],
    });
  }
}

export default script({
  ...SHARED,
  prompt: 'Read the roll of honour',
  on: {
    use({ room, player }) {
      const best = room.leaderboard('glory', { scope: 'world' }).top(10);
      player.hud.set('honours', {
        panel: 'Roll of honour',
        body: best.length > 0 ? 'The most glory won in one run.' : 'Nobody has felled the king yet.',
        rows: best.map(({ rank, name, score }) => [rank, name, score]),
      });
    },
  },
});
