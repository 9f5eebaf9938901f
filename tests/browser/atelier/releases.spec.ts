import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { entryObjects, writeEditedWorld } from '../support/world.ts';

test('a release is tried, goes to one room and then to all, and is rolled back', async ({
  openPage,
  openPlayer,
  server,
}) => {
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page, dialog } = ada;
  const canary = await server.authoring<{ id: string }>('rooms', 'POST', { name: 'Canary' });
  const bo = await openPlayer({ name: 'Bo', query: { development: '0' } });
  await bo.takeYardLantern();
  const panel = page.getByRole('tabpanel', { name: 'Releases' });
  const history = panel.getByRole('list', { name: 'Releases' }).getByRole('listitem');

  await test.step('unsaved work is left out until it is saved, and the dry run says what goes dormant', async () => {
    await ada.button('World').click();
    await ada.type('Release', 'autumn');
    await ada.save(2);
    await ada.select('lantern');
    await page.keyboard.press('Delete');
    await ada.button('Release').dblclick();
    await expect(dialog.getByRole('heading', { level: 2 })).toHaveText('Release revision 2 of “yard”');
    await expect(dialog).toContainText('Your 1 unsaved change will not be released.');
    // A hurried second Enter releases nothing.
    await expect(ada.button('Release to all rooms')).toBeEnabled();
    await page.keyboard.press('Enter');
    await ada.button('Save, and use that').click();
    await expect(dialog.getByRole('region', { name: 'Changes' })).toContainText('Removed: lantern');
    await expect(dialog.getByRole('region', { name: 'Would go dormant' })).toContainText(
      /“lantern”, .*1 (room|player)/,
    );
  });

  await test.step("a colleague's save does not slip into it, and one room gets it first", async () => {
    await server.saveDraft((world) => Object.assign(world, { title: 'Half done' }), 'Cy');
    await expect(dialog).toContainText('Revision 3 is not the latest save: that is revision 4.');
    await Picture.of(page, 'atelier-dry-run');
    await dialog.getByLabel('One room first').check();
    await dialog.getByLabel('Which room').selectOption('Canary');
    await ada.button('Release to this room').dblclick();
    await expect(dialog).toContainText('Revision 3 (version “autumn”) is live in one room only.');
    await expect(dialog.getByRole('textbox')).toHaveValue(new RegExp(`room=${canary.id}`));
    await ada.button('Close').click();
    await expect(history.first()).toContainText('Only Canary · by the owner');
    await expect(panel).toContainText('The other public rooms run revision 1');
    expect((await bo.report()).status.satchel).toHaveLength(1);
    await Picture.of(page, 'atelier-releases');
  });

  await test.step('then all do, while he plays', async () => {
    await ada.button('Release to all…').click();
    await ada.button('Release to all rooms').click();
    await expect(dialog).toContainText(/Revision 3 .* is live in \d open room/);
    await ada.button('Close').click();
    await bo.until('is without the lantern', ({ status }) => status.satchel.length === 0);
  });

  await test.step('a double click rolls back once, and his lantern wakes', async () => {
    await expect(history.first()).toContainText('All public rooms');
    const before = await history.count();
    await ada.button('Roll back to revision 1').dblclick();
    await bo.until('has the lantern again', ({ status }) => status.satchel.length === 1);
    await expect(history.first()).toContainText(/^Rolled back to revision 1 .*live$/);
    await expect(history).toHaveCount(before + 1);
  });
});

test('a migration that would fail is shown, and a room that fails is named', async ({
  openPage,
  openPlayer,
  scratch,
  server,
}) => {
  const saveRules = async (rest: string): Promise<void> => {
    const rules = `import { script } from 'darkwind';
export default script({ roomState: { visits: 0 }, on: { join({ room }) { room.state.visits += 1; } }, ${rest} });`;
    writeFileSync(join(scratch, 'rules.ts'), rules);
    const file = writeEditedWorld(scratch, (world) => {
      world.scripts = [{ id: 'rules', file: 'rules.ts' }];
      entryObjects(world).push({ id: 'manager', position: [0, 1, 0], script: { id: 'rules' } });
    });
    expect(await server.apply(file, '--restart')).toMatchObject({ code: 0 });
  };
  await saveRules('version: 1');
  await server.authoring('releases', 'POST', {});
  await openPlayer({ name: 'Bo', query: { development: '0' } });
  await saveRules("version: 2, migrate() { throw new Error('not yet'); }");

  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  await expect((await ada.tab('History')).getByRole('button', { name: /^2 / })).toContainText('released');
  await ada.button('Release…').click();
  await expect(ada.dialog.getByRole('region', { name: 'Would fail' })).toContainText(/rules\.ts:2.*not yet/);
  await Picture.of(ada.page, 'atelier-would-fail');
  await ada.button('Release anyway').click();
  await expect(ada.dialog.getByRole('list', { name: 'Rooms that failed' })).toContainText(/^Default room: .*not yet/);
  await ada.button('Close').click();
  expect(await server.authoring('rooms/default')).toMatchObject({ revision: 2 });
  await Picture.of(ada.page, 'atelier-release-failed');
  await ada.button('Roll back to revision 2').click();
  await expect(ada.page.getByRole('tabpanel')).toContainText(/Revision 2 .* is live in 1 open room/);
});
