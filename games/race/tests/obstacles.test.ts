import { expect, type Game, type TestPlayer, test } from 'darkwind/test';
import { skipAhead, startRace } from './play.ts';

function atFirstGate(game: Game, course: string): TestPlayer {
  const player = game.join();
  startRace(game, course, player);
  skipAhead(game, player);
  skipAhead(game, player);
  return player;
}

function distance(game: Game, player: TestPlayer, object: string): number {
  const [[x, , z], [toX, , toZ]] = [player.position, game.object(object).position];
  return Math.hypot(toX - x, toZ - z);
}

/** In m/s, along the course. */
function measureSpeed(game: Game, player: TestPlayer, from: number[]): number {
  player.teleport(from);
  player.head([0, 0, -300]);
  game.wait(0.5);
  const before = player.position[2];
  game.wait(0.5);
  return Math.round((before - player.position[2]) * 4) / 2;
}

test('a gate counts only in its turn', (game) => {
  const player = atFirstGate(game, 'palms');
  player.teleport(game.object('palms-finish').position);
  game.wait(0.2);
  expect([player.team, player.state.next]).toEqual(['Racing', 'palms-gate-2']);
  expect(player.heard.at(-1)).toContain('missed a gate');
});

test('lava sends a racer back to its last gate, while the clock runs on', (game) => {
  const player = atFirstGate(game, 'palms');
  player.head([30, 0, -41]);
  game.waitUntil(() => player.position[1] < -1, 5);
  game.wait(1);
  expect(distance(game, player, 'palms-gate-1')).toBeLessThan(3);
  expect(player.hud.clock.stopwatch).toBeGreaterThan(2);
});

test('so does a burning bar', (game) => {
  const player = atFirstGate(game, 'foundry');
  player.teleport([0, 0, -121]);
  game.wait(0.1);
  game.waitUntil(() => distance(game, player, 'foundry-gate-1') < 3, 6);
});

test('a boost lasts only as far as its strip', (game) => {
  const player = atFirstGate(game, 'palms');
  expect(measureSpeed(game, player, [0, 5, -99])).toBe(13);
  expect(measureSpeed(game, player, [0, 0, -6])).toBe(7.5);
});

test('a dash needs time to come back', (game) => {
  const player = game.join();
  const dashes = (): boolean => {
    player.act('dash');
    game.wait(0.1);
    const hasLeftGround = !player.grounded;
    game.wait(1.5);
    return hasLeftGround;
  };
  expect([dashes(), dashes(), dashes()]).toEqual([true, false, true]);
});

test('a racer can go back to its gate, or leave the race', (game) => {
  const player = atFirstGate(game, 'palms');
  player.teleport([0, 1, -78]);
  game.wait(0.2);
  player.act('retry');
  expect(distance(game, player, 'palms-gate-1')).toBeLessThan(3);
  player.act('retire');
  expect(player.place).toBe('palms');
  player.act('retire');
  expect([game.state.phase, player.place]).toEqual(['lobby', 'paddock']);
});
