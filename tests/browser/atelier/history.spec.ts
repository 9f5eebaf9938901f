import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { STUDIO } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { entryObjects, objectById } from '../support/world.ts';

test.use({ world: STUDIO, serve: { flags: [] } });

test('History restores and publishes the revision that is in sight, and says what it did', async ({
  openPage,
  server,
}) => {
  const family = [
    { id: 'shelf', position: [200, 1, 205] },
    { id: 'jar', parent: 'shelf', position: [0, 1, 0] },
  ];
  await server.saveDraft((world) => entryObjects(world).push(...family));
  await server.saveDraft((world) => entryObjects(world).splice(-2));
  for (let i = 0; i < 12; i++) await server.saveDraft((world) => Object.assign(world, { title: `Title ${i}` }));
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page } = ada;
  const log = page.getByRole('log', { name: 'Messages' });
  const stamp = (revision: number) => page.locator('.stamp', { has: page.getByText(`${revision}`, { exact: true }) });
  await page.getByRole('tab', { name: 'History' }).click();

  await test.step('a child comes back with its parent, and nothing comes from a revision without it', async () => {
    await stamp(2).click();
    await ada.button('Restore: jar').click();
    await expect(log).toContainText('Restored jar as in revision 2, with 1 thing');
    await stamp(1).click();
    await ada.button('Restore selected').click();
    await expect(log).toContainText('Revision 1 has no “jar”, so nothing was changed.');
    await expect(ada.draft).toHaveText('2 unsaved changes');
  });

  await test.step('a save leaves the chosen revision in sight', async () => {
    await ada.save(16);
    await expect(stamp(16)).toBeAttached();
    await expect(stamp(1)).toHaveAttribute('aria-current', 'true');
    await expect(stamp(1)).toBeInViewport();
    await Picture.of(page, 'atelier-history');
  });

  await test.step("Publish goes on after a clash, a colleague's playtest shows, and one is deleted", async () => {
    const playtests = page.getByRole('list', { name: 'Published playtests' }).getByRole('listitem');
    await page.getByRole('tab', { name: 'Playtests' }).click();
    await ada.type('Position X', 3);
    await server.saveDraft((world) => Object.assign(objectById(world, 'jar'), { position: [4, 1, 0] }), 'Bo');
    await ada.button('Publish playtest').click();
    await ada.dialog.getByLabel('Keep theirs').check();
    await ada.button('Use these choices').click();
    await expect(playtests).toHaveText([/^Revision 17/]);
    await server.authoring('playtests', 'POST', { revision: 2 });
    await expect(playtests).toHaveCount(2);
    await Picture.of(page, 'atelier-playtests');
    await ada.button('Delete the playtest of revision 17').click();
    await ada.button('Delete the playtest', ada.dialog).dblclick();
    await expect(playtests).toHaveText([/^Revision 2/]);
  });
});
