import { expect, type Game, type TestObject, type TestPlayer, test } from 'darkwind/test';
import { distance, offset } from '../scripts/vectors.ts';
import { breakUrn, foesOf, takeBlessing } from './bot.ts';

/** A hero who stands in the first hall, where the first wave has just come. */
function beginFight(game: Game): TestPlayer {
  const hero = game.join('Ada');
  takeBlessing(hero, 'storm');
  hero.walkTo('cistern-hall');
  game.waitUntil(() => foesOf(game).length > 0);
  return hero;
}

function awaitMark(game: Game, template: string): TestObject {
  game.waitUntil(() => game.objects({ template }).length > 0);
  return game.objects({ template })[0] as TestObject;
}

/** Skips the halls, by felling each foe with one blow. */
function reachKing(game: Game): [TestPlayer, TestObject] {
  const hero = beginFight(game);
  while (game.objects({ script: 'king' }).length === 0) {
    const [foe] = game.objects({ script: 'foe' });
    if (foe) foe.state.life = 0.001;
    hero.state.health = 100;
    hero.teleport(foe?.position ?? game.object(game.state.hall).position);
    game.wait(0.15);
    hero.act('strike');
    game.wait(0.2);
  }
  return [hero, game.objects({ script: 'king' })[0] as TestObject];
}

test('a foe chases a hero, and hurts one who stays on its mark', (game) => {
  const hero = beginFight(game);
  const mark = awaitMark(game, 'bite-warning');
  expect(hero.state.health).toBe(100);
  game.waitUntil(() => !mark.exists);
  expect(hero.hud.health.bar).toBe(88);
});

test('a hero who steps off the mark is not hurt', (game) => {
  const hero = beginFight(game);
  const mark = awaitMark(game, 'bite-warning');
  hero.head(game.state.checkpoint);
  game.waitUntil(() => !mark.exists);
  expect(hero.state.health).toBe(100);
});

test('a strike hits only what is in reach, and no faster for more presses', (game) => {
  const hero = beginFight(game);
  const lives = (): number[] => game.objects({ script: 'foe' }).map(({ state }) => state.life);
  hero.teleport(offset(game.object('cistern-hall').position, [0, 0, 10]));
  game.wait(0.1);
  hero.act('strike');
  game.wait(0.35);
  expect(lives()).toEqual([1, 1]);
  awaitMark(game, 'bite-warning');
  for (let press = 0; press < 5; press++) {
    hero.act('strike');
    game.wait(0.05);
  }
  game.wait(0.3);
  expect(Math.min(...lives())).toBe(0.8);
});

test('a dodge rolls a hero three metres', (game) => {
  const hero = beginFight(game);
  const from = hero.position;
  hero.act('dodge');
  game.wait(0.7);
  expect(distance(from, hero.position)).toBeGreaterThan(2.8);
});

test('a whirl throws a foe back, and spoils its blow', (game) => {
  const hero = beginFight(game);
  const mark = awaitMark(game, 'bite-warning');
  hero.act('whirl');
  expect(mark.exists).toBe(false);
  game.wait(0.5);
  expect(Math.min(...foesOf(game).map((foe) => distance(foe, hero.position)))).toBeGreaterThan(3);
});

test('a lone hero who falls wakes at the checkpoint, poorer, and meets the same wave again', (game) => {
  const hero = beginFight(game);
  hero.state.coins = 50;
  game.waitUntil(() => hero.state.health === 0);
  game.waitUntil(() => hero.state.health === 100, 5);
  game.wait(0.5);
  expect(distance(hero.position, game.state.checkpoint)).toBeLessThan(1);
  expect([hero.state.coins, foesOf(game).length]).toEqual([40, 0]);
  hero.walkTo('cistern-hall');
  expect(hero.hud.goal.text).toBe('Wave 1 of 5');
});

test('a friend who stands close raises a fallen hero, who loses nothing', (game) => {
  const hero = beginFight(game);
  const friend = game.join('Bo');
  hero.state.coins = 50;
  game.waitUntil(() => hero.state.health === 0);
  friend.teleport(hero.position);
  game.waitUntil(() => hero.state.health > 0, 3);
  expect([hero.state.health, hero.state.coins, friend.state.rescues]).toEqual([50, 50, 1]);
});

test('a key is shared, and opens the chest once for each hero', (game) => {
  const hero = beginFight(game);
  const friend = game.join('Bo');
  hero.use('cistern-chest');
  expect(hero.hud.news.text).toContain('Locked');
  breakUrn(game, hero, 'cistern-urn-3');
  expect([hero.count('chest-key'), friend.count('chest-key')]).toEqual([1, 1]);
  for (const each of [hero, friend]) {
    each.use('cistern-chest');
    expect([each.state.coins, each.count('chest-key'), each.count('potion'), each.prompt]).toEqual([25, 0, 3, null]);
  }
});

test('a latecomer is sent after the party, and the fight goes on when its first hero leaves', (game) => {
  const hero = beginFight(game);
  const late = game.join('Bo');
  takeBlessing(late);
  late.choose('go');
  expect(distance(late.position, offset(game.state.checkpoint, [-1, 0, 0]))).toBeLessThan(0.1);
  hero.quit();
  late.walkTo('cistern-hall');
  game.waitUntil(() => late.state.health < 100);
  expect(late.hud.goal.text).toBe('Wave 1 of 5');
});

test('a run waits for its hero through a restart, but begins anew for a stranger who finds it deserted', (game) => {
  const hero = beginFight(game);
  game.restart();
  hero.rejoin();
  expect([game.state.hall, foesOf(game).length]).toEqual(['cistern-hall', 2]);
  hero.quit();
  game.join('Bo');
  expect([game.state.hall, foesOf(game).length, game.object('cistern-gate').open]).toEqual([null, 0, false]);
  hero.rejoin();
  expect(hero.position[2]).toBeGreaterThan(0);
});

test('the wounded king sets the hall alight, and only a green circle is safe', (game) => {
  const [hero, king] = reachKing(game);
  const friend = game.join('Bo');
  king.state.phase = 2;
  const mark = awaitMark(game, 'hall-warning');
  hero.state.health = 100;
  hero.teleport(awaitMark(game, 'safe-circle').position);
  friend.teleport(mark.position);
  game.waitUntil(() => !mark.exists);
  expect([hero.state.health, friend.state.health]).toEqual([100, 50]);
});
