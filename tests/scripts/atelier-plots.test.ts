import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { DayOfPlay } from '../../web/atelier/answers.ts';
import { axisTicks, type Plot, plotsOf } from '../../web/atelier/players/plots.ts';

const QUIET = { players: 0, newPlayers: 0, sessions: 0, seconds: 0, returned: 0, returnedInWeek: 0, scriptErrors: 0 };

/** Of days that end with today. */
function plotOf(title: string, ...counts: Partial<DayOfPlay>[]): Plot {
  const days = counts.map((day, index) => ({ ...QUIET, ...day, day: `2026-03-${10 + index}` }));
  const sessionLengths = [60, 3600, null].map((upToSeconds, count) => ({ upToSeconds, count }));
  const plot = plotsOf({ days, sessionLengths, errors: [] }).find((each) => each.title === title);
  assert.ok(plot);
  return plot;
}

test('an axis has a few whole, round steps that reach the highest bar', () => {
  assert.deepEqual(axisTicks(0), [0, 1]);
  assert.deepEqual(axisTicks(9), [0, 5, 10]);
  assert.deepEqual(axisTicks(100), [0, 25, 50, 75, 100]);
  for (let highest = 1; highest < 5000; highest++) {
    const ticks = axisTicks(highest);
    assert.ok(ticks.length <= 5 && ticks.every(Number.isInteger), `${highest}: ${ticks}`);
    assert.ok(ticks[ticks.length - 1] >= highest && ticks[ticks.length - 2] < highest, `${highest}: ${ticks}`);
  }
});

test('a bar of players is the new ones and then the returning ones', () => {
  assert.deepEqual(plotOf('Players by day', { players: 7, newPlayers: 2 }).columns[0].values, [2, 5]);
});

test('the return rate is not dragged down by those who have had no time to return', () => {
  const days = [{ newPlayers: 4, returned: 1, returnedInWeek: 3 }, {}, { newPlayers: 50 }, { newPlayers: 50 }];
  const { summary, columns } = plotOf('Return rate', ...days);
  assert.match(summary, /^25% /);
  assert.deepEqual(columns[0].values, [25, 50]);
  assert.deepEqual(
    columns.map(({ text }) => text.split(': ')[1]),
    [
      'of 4 new, 25% next day, 75% in a week so far',
      'no new players',
      'of 50 new, 0% next day, 0% in a week so far',
      'too early to tell',
    ],
  );
  assert.equal(plotOf('Return rate', { newPlayers: 3 }).summary, 'Too early to tell');
});

test('session lengths are named by their ranges', () => {
  const { summary, columns } = plotOf('Session length', { sessions: 1, seconds: 60 }, { sessions: 2, seconds: 480 });
  assert.equal(summary, '3 sessions, of 3 min on average');
  assert.deepEqual(
    columns.map(({ text }) => text),
    ['Up to 1 min: 0 sessions', '1 min to 1 h: 1 session', 'Over 1 h: 2 sessions'],
  );
});
