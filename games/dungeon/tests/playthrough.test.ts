// The whole game, with nothing but what a player can do.

import { expect, type Game, type TestPlayer, test } from 'darkwind/test';
import { clearHall, plunder, shop, takeBlessing } from './bot.ts';

function playThrough(game: Game, heroes: [TestPlayer, ...TestPlayer[]]): void {
  for (const hero of heroes) takeBlessing(hero);
  for (const name of ['cistern', 'crypt', 'forge']) {
    expect(game.state.hall).toBe(`${name}-hall`);
    clearHall(game, heroes);
    plunder(game, heroes, name);
    for (const hero of heroes) shop(hero);
  }
  clearHall(game, heroes);
}

test('a lone hero fells the king, takes the hoard, and begins again one deeper with all that was won', (game) => {
  const hero = game.join('Ada');
  playThrough(game, [hero]);
  expect(hero.hud.results.panel).toBe('The king has fallen');
  const purse = hero.state.coins;
  hero.use('hoard-chest');
  const { coins, upgrades } = hero.state;
  expect(coins - purse).toBeGreaterThan(119);
  expect(upgrades.blade).toBeGreaterThan(0);

  game.waitUntil(() => game.state.depth === 2);
  game.wait(2);
  expect([hero.state.coins, hero.state.upgrades, hero.state.glory]).toEqual([coins, upgrades, 0]);
  expect(hero.position[2]).toBeGreaterThan(0);
  for (const name of ['cistern', 'crypt', 'forge', 'throne', 'hoard'])
    expect(game.object(`${name}-gate`).open).toBe(false);
  expect(game.objects({ script: 'urn' }).filter((urn) => !urn.visible)).toEqual([]);

  takeBlessing(hero, 'storm');
  clearHall(game, [hero]);
  plunder(game, [hero], 'cistern');
  expect(game.state.hall).toBe('crypt-hall');
});

test('a party of six fells the king, and all are on the roll of honour', (game) => {
  const first = game.join('Ada');
  playThrough(game, [first, ...['Bo', 'Cy', 'Di', 'Ed', 'Flo'].map((name) => game.join(name))]);
  expect(game.object('hoard-gate').open).toBe(true);
  expect(game.leaderboard('glory', { scope: 'world' }).length).toBe(6);
  expect(first.hud.results.rows.length).toBe(7);
  expect(first.hud.scores.list[0][1]).toBe(`${game.leaderboard('glory', { scope: 'world' })[0]?.score}`);
});
