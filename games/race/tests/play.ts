// What the tests do again and again.

import { expect, type Game, type TestPlayer } from 'darkwind/test';
import type { Move } from './moves.ts';

const MOMENT = 1 / 30;
/** More than anyone covers in a moment, unless lava has sent them back. */
const MAX_STRIDE = 3;
const MAX_SECONDS = 120;

/** Walks into the booth of a course, or of `wild`. */
export function enter(game: Game, player: TestPlayer, booth: string): void {
  player.head(game.object(`${booth}-booth`).position);
  const before = player.team;
  game.waitUntil(() => player.team !== before, 5);
  player.head(null);
}

/** Has all of them vote, and waits for the go. */
export function startRace(game: Game, booth: string, ...players: TestPlayer[]): void {
  game.waitUntil(() => game.state.phase === 'lobby');
  game.wait(0.2);
  for (const player of players) enter(game, player, booth);
  game.waitUntil(() => game.state.phase === 'race');
}

function* follow(game: Game, player: TestPlayer, route: Move[]): Generator<void> {
  const end = game.time + MAX_SECONDS;
  let footing = '';
  for (const [index, move] of route.entries()) {
    for (const _ of move(game, player)) {
      const [x, , z] = player.position;
      if (player.grounded) footing = `${x.toFixed(1)}, ${z.toFixed(1)}`;
      yield;
      const [toX, , toZ] = player.position;
      const trouble = Math.hypot(toX - x, toZ - z) > MAX_STRIDE ? 'was sent back' : game.time > end && 'got stuck';
      if (trouble) throw new Error(`in move ${index + 1}, the player ${trouble}; it last stood at ${footing}`);
    }
  }
  player.head(null);
  expect(player.team).toBe('Finished');
}

/** Each runs its route to the finish, all at once. A fall fails the test. */
export function race(game: Game, ...entries: [TestPlayer, Move[] | undefined][]): void {
  let running = entries.map(([player, route = []]) => follow(game, player, route));
  while (running.length > 0) {
    running = running.filter((runner) => !runner.next().done);
    game.wait(MOMENT);
  }
}

export function retire(player: TestPlayer): void {
  player.act('retire');
  player.act('retire');
}

/** For tests of the rules, which need no running: puts the player in its next checkpoint. */
export function skipAhead(game: Game, player: TestPlayer): void {
  player.teleport(game.object(player.state.next).position);
  game.wait(0.2);
}

export function skipToFinish(game: Game, player: TestPlayer): void {
  while (player.team === 'Racing') skipAhead(game, player);
}
