import { expect, test } from 'darkwind/test';
import { COURSES } from '../scripts/courses.ts';
import { race, startRace } from './play.ts';
import { DARING_ROUTES, SAFE_ROUTES } from './routes.ts';

for (const [course, { title, medals }] of Object.entries(COURSES)) {
  const [gold, , bronze] = medals;

  test(`${title} can be run the safe way for a medal, but not for gold`, (game) => {
    const player = game.join();
    startRace(game, course, player);
    race(game, [player, SAFE_ROUTES[course]]);
    const time = player.state.splits[`${course}-finish`];
    expect(time).toBeLessThan(bronze);
    expect(time).toBeGreaterThan(gold);
  });

  test(`the short cuts of ${title} are good for gold`, (game) => {
    const player = game.join();
    startRace(game, course, player);
    race(game, [player, DARING_ROUTES[course]]);
    expect(player.state.splits[`${course}-finish`]).toBeLessThan(gold);
  });
}
