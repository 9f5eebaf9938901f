// A fallen hero is raised by a friend who stands close, or else wakes at the checkpoint, a little poorer.

import { script } from 'darkwind';
import { raise, restore } from './health.ts';
import { announce, COLORS, showScores } from './hud.ts';
import { fighters, sendToCheckpoint } from './party.ts';
import { type Dungeon, type Hero, SHARED } from './state.ts';
import { distance } from './vectors.ts';

const BEAT = 0.5;
const REACH = 2.5;
/** Seconds: of a friend's help, of waiting for it, and of waiting when nobody is left to give it. */
const TENDING = 2;
const WAITING = 15;
const WAITING_ALONE = 3;

function beTended(room: Dungeon, hero: Hero, friend: Hero): void {
  hero.state.tendedFor += BEAT;
  const label = `${friend.name} is helping you`;
  hero.hud.set('fallen', { label, bar: hero.state.tendedFor / TENDING, color: COLORS.good, at: 'center' });
  hero.setLook({ label: 'Getting up…', bar: hero.state.tendedFor / TENDING });
  if (hero.state.tendedFor < TENDING) return;
  raise(room, hero, 0.5);
  room.sound('chime', hero.position);
  friend.state.rescues += 1;
  friend.state.glory += 20;
  showScores(room);
}

function wake(room: Dungeon, hero: Hero): void {
  const lost = Math.floor(hero.state.coins / 5);
  hero.state.coins -= lost;
  sendToCheckpoint(room, hero);
  restore(room, hero);
  announce(hero, lost > 0 ? `The pedlar dragged you out, for ${lost} coins` : 'The pedlar dragged you out');
}

export default script({
  ...SHARED,
  on: {
    start({ self }) {
      self.every('beat', BEAT);
    },
    timer({ room }) {
      const fallen = room.players().filter((hero) => hero.state.health === 0);
      if (fallen.length === 0) return;
      const standing = fighters(room);
      const patience = standing.length > 0 ? WAITING : WAITING_ALONE;
      for (const hero of fallen) {
        const friend = standing.find((other) => distance(other.position, hero.position) < REACH);
        if (friend) {
          beTended(room, hero, friend);
        } else if (hero.state.downFor < patience) {
          const label = standing.length > 0 ? 'You are down! Crawl to a friend' : 'You have fallen';
          const left = patience - hero.state.downFor;
          hero.hud.set('fallen', { label, bar: left / patience, color: COLORS.bad, at: 'center' });
          hero.state.downFor += BEAT;
        } else {
          wake(room, hero);
          if (standing.length === 0) room.send('routed');
        }
      }
    },
  },
});
