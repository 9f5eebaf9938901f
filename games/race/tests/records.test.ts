import { expect, type Game, type TestPlayer, test } from 'darkwind/test';
import { race, skipAhead, skipToFinish, startRace } from './play.ts';
import { DARING_ROUTES, SAFE_ROUTES } from './routes.ts';

const timesOf = (game: Game): number[] =>
  game.leaderboard('palms', { best: 'lowest', scope: 'world' }).map(({ score }) => score);

function finishIn(game: Game, player: TestPlayer, seconds: number): void {
  startRace(game, 'palms', player);
  skipAhead(game, player);
  game.wait(seconds);
  skipToFinish(game, player);
}

test('records and cup points outlast a restart', (game) => {
  const [careful, daring] = [game.join('Careful'), game.join('Daring')];
  startRace(game, 'palms', careful, daring);
  race(game, [careful, SAFE_ROUTES.palms], [daring, DARING_ROUTES.palms]);
  game.waitUntil(() => game.state.phase === 'lobby');
  const times = [daring, careful].map(({ state }) => state.splits['palms-finish']);

  game.restart();
  const newcomer = game.join();
  expect(timesOf(game)).toEqual(times);
  expect(newcomer.hud.standings.list).toEqual([
    ['1', 'Daring', '5'],
    ['2', 'Careful', '3'],
  ]);
  newcomer.use('record-trophy');
  expect(newcomer.hud.records.rows.map((row: string[]) => row[1])).toEqual(['Daring', 'Careful']);
  newcomer.press('records', 'spire');
  expect(newcomer.hud.records.rows).toEqual([]);
});

test('only a better time replaces a record', (game) => {
  const player = game.join();
  finishIn(game, player, 40);
  const [first = 0] = timesOf(game);
  expect(player.hud.result.label).toContain('Bronze medal · Your best · Silver');
  finishIn(game, player, 55);
  expect(timesOf(game)).toEqual([first]);
  finishIn(game, player, 20);
  expect(Math.round(first - (timesOf(game)[0] ?? 0))).toBe(20);
  expect(player.hud.result.label).toBe('Gold medal · Your best');
});

test('each gate compares a run with the best one', (game) => {
  const player = game.join();
  finishIn(game, player, 5);
  startRace(game, 'palms', player);
  skipAhead(game, player);
  game.wait(7);
  skipAhead(game, player);
  expect(player.hud.split.text).toBe('1st · +2.00');
});

test('a wild card earns points, but no record', (game) => {
  const player = game.join();
  startRace(game, 'wild', player);
  const { course, twist } = game.state;
  expect(twist).not.toBe('');
  skipToFinish(game, player);
  game.waitUntil(() => game.state.phase === 'lobby');
  expect(game.leaderboard(course, { scope: 'world' })).toEqual([]);
  expect(game.leaderboard('cup')[0]?.score).toBe(5);
});

test('tips stop once a player has a time on the course', (game) => {
  const player = game.join();
  const hasTipAtFirstGate = (): boolean => {
    startRace(game, 'palms', player);
    player.teleport(game.object('palms-tip-2').position);
    game.wait(0.2);
    return 'tip' in player.hud;
  };
  expect(hasTipAtFirstGate()).toBe(true);
  skipToFinish(game, player);
  expect(hasTipAtFirstGate()).toBe(false);
});
