// The boss. He stalks a hero, makes a move, and stands open to blows. Wounds make him quicker, and bring his guards.

import { script, type WorldObject } from 'darkwind';
import { announce, COLORS } from './hud.ts';
import { fissure, inferno, type Move, rain, slam } from './king-moves.ts';
import { fighters } from './party.ts';
import { type Dungeon, SHARED } from './state.ts';
import { yawToward } from './vectors.ts';
import { dismissFoes, summon, type Wave } from './waves.ts';
import { wound } from './wounds.ts';

interface Phase {
  /** It lasts until his life is down to this. */
  until: number;
  cry: string;
  guards: Wave;
  /** Seconds before each move. */
  stalking: number;
  moves: Move[];
}

const PHASES: Phase[] = [
  { until: 0.7, cry: 'Who wakes me?', guards: {}, stalking: 2, moves: [fissure, slam, rain, slam] },
  {
    until: 0.35,
    cry: 'Rise, my guards!',
    guards: { 'bone-guard': 3 },
    stalking: 1.5,
    moves: [slam, rain, inferno, fissure, slam, fissure],
  },
  {
    until: 0,
    cry: 'Burn, all of you!',
    guards: { 'ash-cultist': 2, 'cave-bat': 2 },
    stalking: 0.8,
    moves: [inferno, fissure, rain, slam, fissure, rain, slam],
  },
];

const PROPS = { health: 3000, grit: 0.75, coins: 50, speed: 3.4 };
const STATE = { life: 1, phase: 0, turn: 0, target: 0 };
type King = WorldObject<typeof PROPS, typeof STATE>;

function phaseOf(self: King): Phase {
  return PHASES[self.state.phase] as Phase;
}

function beginPhase(room: Dungeon, self: King, phase: number): void {
  self.state.phase = phase;
  self.state.turn = 0;
  announce(room, `“${phaseOf(self).cry}”`, COLORS.bad);
  summon(room, phaseOf(self).guards);
}

function showLife(room: Dungeon, self: King): void {
  room.hud.set('goal', { label: 'The Cinder King', bar: self.state.life, color: COLORS.bad, at: 'top' });
}

function stalk(room: Dungeon, self: King): void {
  const heroes = fighters(room);
  const hero = heroes[room.random(0, heroes.length - 1)];
  self.state.target = hero?.id ?? 0;
  if (hero) self.follow(hero, { speed: self.props.speed, within: 3 });
  self.after('move', phaseOf(self).stalking);
}

function makeMove(room: Dungeon, self: King): void {
  const hero = fighters(room).find(({ id }) => id === self.state.target);
  const { moves } = phaseOf(self);
  const move = moves[self.state.turn++ % moves.length] as Move;
  self.moveTo(self.position, { yaw: hero ? yawToward(self.position, hero.position) : self.yaw, seconds: 0.2 });
  self.after('stalk', hero ? move(room, self, hero) : 0.5);
}

export default script({
  ...SHARED,
  props: PROPS,
  state: STATE,
  on: {
    start({ self, room }) {
      beginPhase(room, self, 0);
      showLife(room, self);
      self.after('stalk', 1.5);
    },
    timer({ self, room, name }) {
      if (name === 'stalk') stalk(room, self);
      if (name === 'move') makeMove(room, self);
      if (name === 'flash') self.setLook({ color: null });
    },
    message({ self, room, name, data }) {
      if (name !== 'hit') return;
      if (wound(room, self, data)) return dismissFoes(room);
      showLife(room, self);
      if (self.state.life < phaseOf(self).until) beginPhase(room, self, self.state.phase + 1);
    },
  },
});
