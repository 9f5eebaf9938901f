import { expect, type Game, type TestPlayer, test } from 'darkwind/test';
import { enter, skipAhead, skipToFinish } from './play.ts';

function racerWith(game: Game, twist: string): TestPlayer {
  const player = game.join();
  enter(game, player, 'palms');
  game.waitUntil(() => game.state.phase === 'countdown');
  game.state.twist = twist;
  game.waitUntil(() => game.state.phase === 'race');
  return player;
}

function secondsInTheAir(game: Game, player: TestPlayer): number {
  const began = game.time;
  player.jump();
  game.waitUntil(() => player.grounded);
  return game.time - began;
}

test('a moonwalk lasts until the lobby', (game) => {
  const player = racerWith(game, 'Moonwalk');
  expect(secondsInTheAir(game, player)).toBeGreaterThan(1.1);
  skipToFinish(game, player);
  game.waitUntil(() => player.place === 'paddock');
  expect(secondsInTheAir(game, player)).toBeLessThan(0.8);
});

test('turbo is fast', (game) => {
  const player = racerWith(game, 'Turbo');
  const from = player.position[2];
  player.head([0, 0, -100]);
  game.wait(1.5);
  expect(from - player.position[2]).toBeGreaterThan(14);
});

test('in a frenzy, the dash is back within a second', (game) => {
  const player = racerWith(game, 'Dash frenzy');
  player.act('dash');
  game.wait(0.9);
  expect(player.grounded).toBe(true);
  player.act('dash');
  expect(player.grounded).toBe(false);
});

test('with one life, a fall loses every gate', (game) => {
  const player = racerWith(game, 'One life');
  skipAhead(game, player);
  skipAhead(game, player);
  player.head([30, 0, -41]);
  game.waitUntil(() => player.state.next === 'palms-start', 5);
  expect(player.position[2]).toBeGreaterThan(0);
});
