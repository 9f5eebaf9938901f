import { expect, test } from 'darkwind/test';
import { enter, retire, skipAhead, skipToFinish, startRace } from './play.ts';

test('nothing starts until someone steps into a booth', (game) => {
  const player = game.join();
  game.wait(60);
  expect([game.state.phase, player.place]).toEqual(['lobby', 'paddock']);
  expect(player.hud.guide.text).toContain('booth');
});

test('a round goes from the vote to the podium', (game) => {
  const [first, second, third] = [game.join(), game.join(), game.join()];
  enter(game, first, 'palms');
  enter(game, second, 'spire');
  enter(game, third, 'spire');
  game.waitUntil(() => game.state.phase === 'countdown', 2);
  game.wait(0.5);
  expect([first.place, second.place, third.place]).toEqual(['spire', 'spire', 'spire']);

  const grid = first.position;
  first.head([0, 0, -10]);
  first.act('dash');
  game.wait(2);
  expect(first.position).toEqual(grid);
  first.head(null);

  game.waitUntil(() => game.state.phase === 'race', 5);
  for (const player of [second, third, first]) skipToFinish(game, player);
  expect(game.state.phase).toBe('results');
  game.waitUntil(() => game.state.phase === 'lobby', 6);
  game.wait(0.5);
  const heights = [first, second, third].map(({ position }) => position[1].toFixed(1));
  expect(heights.sort()).toEqual(['0.4', '0.8', '1.2']);
});

test('one who does not vote is left alone, and can join the race late', (game) => {
  const [keen, late] = [game.join('Keen'), game.join('Late')];
  startRace(game, 'palms', keen);
  expect(late.place).toBe('paddock');
  game.wait(10);
  enter(game, late, 'foundry');
  game.wait(0.2);
  expect(late.place).toBe('palms');
  skipToFinish(game, late);
  expect(late.state.splits['palms-finish']).toBeLessThan(2);
});

test('the standings follow whoever has got farthest, and there first', (game) => {
  const [one, other] = [game.join('One'), game.join('Other')];
  const names = (): string[] => one.hud.standings.list.map((row: string[]) => row[1]);
  startRace(game, 'palms', one, other);
  for (const player of [one, other, one, other]) skipAhead(game, player);
  expect(names()).toEqual(['One', 'Other']);
  skipAhead(game, other);
  expect(names()).toEqual(['Other', 'One']);
});

test('the others have 30 seconds after the first finish', (game) => {
  const [winner, idler] = [game.join(), game.join()];
  startRace(game, 'palms', winner, idler);
  skipToFinish(game, winner);
  game.wait(29);
  expect(game.state.phase).toBe('race');
  game.wait(2);
  expect(game.state.phase).toBe('results');
  expect(idler.heard).toContain('Out of time!');
  expect(game.leaderboard('cup').map(({ player }) => player)).toEqual([winner.id]);
});

test('nobody waits for a player who has gone', (game) => {
  const [stayer, leaver] = [game.join(), game.join()];
  startRace(game, 'palms', stayer, leaver);
  skipToFinish(game, stayer);
  leaver.quit();
  expect(game.state.phase).toBe('results');
  game.waitUntil(() => game.state.phase === 'lobby');
  leaver.rejoin();
  game.wait(0.2);
  expect([leaver.place, leaver.team]).toEqual(['paddock', null]);
});

test('a round that all have left during the countdown is called off', (game) => {
  const player = game.join();
  enter(game, player, 'palms');
  game.waitUntil(() => player.place === 'palms');
  retire(player);
  game.waitUntil(() => game.state.phase === 'lobby', 6);
  expect(player.place).toBe('paddock');
});

test('a finisher who waits in the lobby still gets its points', (game) => {
  const [winner, second] = [game.join(), game.join()];
  startRace(game, 'palms', winner, second);
  skipToFinish(game, winner);
  retire(winner);
  skipToFinish(game, second);
  expect(game.leaderboard('cup').map(({ score }) => score)).toEqual([5, 3]);
});

test('a vote leaves with its voter', (game) => {
  const [voter] = [game.join(), game.join()];
  enter(game, voter, 'palms');
  voter.quit();
  game.wait(20);
  expect(game.state.round).toBe(0);
});

test('a racer whose connection drops goes on from its checkpoint', (game) => {
  const [dropped, other] = [game.join(), game.join()];
  startRace(game, 'palms', dropped, other);
  skipAhead(game, dropped);
  skipAhead(game, dropped);
  dropped.quit();
  game.wait(5);
  dropped.rejoin();
  expect([dropped.place, dropped.state.next]).toEqual(['palms', 'palms-gate-2']);
  skipToFinish(game, dropped);
  expect(dropped.state.splits['palms-finish']).toBeGreaterThan(5);
});

test('a restart in the middle of a race leads back to the lobby', (game) => {
  const player = game.join();
  startRace(game, 'foundry', player);
  game.restart();
  player.rejoin();
  game.wait(0.5);
  expect([game.state.phase, player.place]).toEqual(['lobby', 'paddock']);
  startRace(game, 'palms', player);
  expect(player.place).toBe('palms');
});

test('a crowd of 100 gets through a round', (game) => {
  const crowd = Array.from({ length: 100 }, () => game.join());
  for (const player of crowd) player.teleport(game.object('palms-booth').position);
  game.waitUntil(() => game.state.phase === 'race');
  expect(crowd.every(({ place }) => place === 'palms')).toBe(true);
  while (game.state.phase === 'race') {
    for (const player of crowd) if (player.state.next) player.teleport(game.object(player.state.next).position);
    game.wait(1);
  }
  game.waitUntil(() => crowd.every(({ place }) => place === 'paddock'), 10);
  expect(game.leaderboard('cup').length).toBe(100);
});
