// Their menu items and their inspector come from their declarations.

import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { STARTER_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';

test.use({ world: STARTER_WORLD });

test('a conveyor and a launch pad are added live, and carry and throw a player', async ({ openPage, openPlayer }) => {
  const creator = new Creator(await openPage(ATELIER_PATH, DESK), 'Creator');
  const player = await openPlayer({ name: 'Ada' });
  await player.walkTo(0, 7);

  await creator.add('Conveyor', 'belt');
  // Flush with the ground, under her feet.
  await creator.typeVector('Position', [0, -0.05, 6]);
  await creator.add('Launch pad', 'pad');
  await creator.typeVector('Position', [0, 0.05, 2.4]);
  await creator.type(['Launch pad', 'Velocity Y'], 45);
  await expect(creator.inspector).toContainText('from -30 to 30');
  await creator.type(['Launch pad', 'Velocity Y'], 20);
  await Picture.of(creator.page, 'atelier-launch-pad');
  await creator.save(2);
  await creator.button('Apply saved revision').click();
  await expect(creator.card).toContainText('LiveRevision 2 ');

  const { status } = await player.until('is thrown', ({ status }) => status.position[1] > 6);
  expect(status.position[2]).toBeLessThan(3.3);
});
