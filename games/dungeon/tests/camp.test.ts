import { expect, test } from 'darkwind/test';
import { distance } from '../scripts/vectors.ts';
import { takeBlessing } from './bot.ts';

test('a newcomer is sent to the warden, whose blessing opens the first gate', (game) => {
  const hero = game.join();
  expect(hero.hud.goal.text).toContain('warden');
  expect(hero.hud.health).toEqual({ label: 'Health', bar: 100, max: 100 });
  expect([hero.count('iron-sword'), hero.count('potion')]).toEqual([1, 2]);
  expect(game.object('cistern-gate').open).toBe(false);

  takeBlessing(hero, 'storm');
  expect(hero.state.blessing).toBe('storm');
  expect(game.object('cistern-gate').open).toBe(true);
  expect(hero.hud.goal.text).toBe('Enter the cistern');
});

test('the pedlar sells what a hero can afford, and it lasts through a restart', (game) => {
  const hero = game.join();
  hero.state.coins = 130;
  hero.use('camp-pedlar');
  for (const ware of ['blade', 'shield', 'potion']) hero.press('shop', ware);
  expect(hero.hud.shop.buttons.map(({ disabled }: { disabled: boolean }) => disabled)).toEqual([
    true,
    true,
    true,
    true,
  ]);

  game.restart();
  hero.rejoin();
  expect(hero.hud.coins.counter).toBe(5);
  expect(hero.hud.health).toEqual({ label: 'Health', bar: 130, max: 130 });
  expect(['iron-sword', 'steel-sword', 'oak-shield', 'potion'].map((item) => hero.count(item))).toEqual([0, 1, 1, 3]);
});

test('the pedlar goes through the opened gate, to wait by the checkpoint', (game) => {
  takeBlessing(game.join());
  game.wait(6);
  expect(distance(game.object('camp-pedlar').position, game.state.checkpoint)).toBeLessThan(3.5);
});

test('a button that was drawn for a fuller purse sells nothing', (game) => {
  const hero = game.join();
  hero.state.coins = 60;
  hero.use('camp-pedlar');
  hero.state.coins = 59;
  hero.press('shop', 'blade');
  expect([hero.state.coins, hero.state.upgrades.blade]).toEqual([59, 0]);
});

test('a potion heals up to full health, and is not wasted on the unhurt', (game) => {
  const hero = game.join();
  hero.act('drink');
  expect(hero.count('potion')).toBe(2);
  hero.state.health = 70;
  hero.act('drink');
  expect([hero.count('potion'), hero.state.health]).toEqual([1, 100]);
});
