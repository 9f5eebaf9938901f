// The inspector, for someone in a hurry.

import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { STUDIO } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { objectById } from '../support/world.ts';

test.use({ world: STUDIO, serve: { flags: [] } });

test('typed text is taken or refused at its field, and the keyboard stays where it was put', async ({
  openPage,
  server,
}) => {
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page, inspector } = ada;
  const { keyboard } = page;
  const x = ada.field('Position X');
  await ada.select('crate');

  await test.step('after an id, a click or Tab leads to the next field', async () => {
    await ada.field('Id').fill('chest');
    await x.click();
    await ada.inspects('chest');
    await expect(x).toBeFocused();
    await keyboard.press('Backspace');
    await keyboard.type('2m');
    await ada.field('Id').fill('coffer');
    await keyboard.press('Tab');
    await ada.inspects('coffer');
    await expect(inspector.locator(':focus')).toHaveCount(1);
    await expect(x).toHaveValue('2');
  });

  await test.step('after Enter, shortcuts work, Backspace deletes nothing, and Tab goes on', async () => {
    await ada.type('Position X', 3);
    await keyboard.type('e');
    await keyboard.press('Backspace');
    await keyboard.press('Tab');
    await expect(ada.field('Position Y')).toBeFocused();
    await expect(ada.button('Rotate')).toHaveAttribute('aria-pressed', 'true');
  });

  await test.step('a wrong number or id stays in its box with the reason, and stops a save', async () => {
    await ada.type('Id', 'barrel');
    await expect(inspector).toContainText('already called “barrel”');
    await keyboard.press('Control+z');
    await expect(ada.field('Id')).toHaveValue('coffer');
    await ada.type('Position X', '1,000');
    await expect(inspector).toContainText('could be 1000 or 1.000');
    await Picture.of(page, 'atelier-refused');
    await ada.select('lamp');
    await expect(page.getByRole('alert')).toContainText('coffer › Position X: “1,000” has not been taken.');
    await Picture.of(page, 'atelier-stranded');
    await ada.button('Save changes').click();
    await expect(x).toBeFocused();
    await expect(x).toHaveValue('1,000');
    await ada.type('Position X', '−4');
    await ada.save(2);
  });

  await test.step('half-typed text outlasts a reload, and one click saves it', async () => {
    await x.fill('12');
    page.once('dialog', (question) => question.accept());
    await page.reload();
    await expect(x).toHaveValue('12');
    await ada.button('Save changes').click();
    await expect(ada.draft).toHaveText('Saved as revision 3');
    expect(objectById(await server.draft(), 'coffer').position[0]).toBe(12);
  });

  await test.step("a colleague's save of the field that is being typed in replaces neither value", async () => {
    await x.fill('5');
    await server.saveDraft((world) => Object.assign(objectById(world, 'coffer'), { position: [8, 0, 0] }));
    await expect(ada.field('Position Z')).toHaveValue('0');
    await keyboard.press('Tab');
    await expect(inspector).toContainText('This has become “8” meanwhile.');
    await x.press('Enter');
    await expect(ada.draft).toHaveText('1 unsaved change');
    await expect(x).toHaveValue('5');
  });

  await test.step('undoing a clashing edit ends the clash at once', async () => {
    await server.saveDraft((world) => Object.assign(objectById(world, 'coffer'), { position: [9, 0, 0] }), 'Bo');
    // The wait for the next save is held, so that it cannot be what ends the clash.
    const waiting = Promise.withResolvers();
    await page.route('**/draft/head?after=6', waiting.resolve);
    await server.saveDraft((world) => Object.assign(objectById(world, 'lamp'), { visible: false }), 'Cy');
    await waiting.promise;
    await expect(page.getByRole('alert')).toContainText('What Bo saved clashes');
    await keyboard.press('Control+z');
    await expect(ada.draft).toHaveText('Saved as revision 6');
    await expect(ada.button('Review the clash')).toHaveCount(0);
    await expect(x).toHaveValue('9');
  });

  await test.step('undo goes to the place that it changes, and a double click deletes one thing', async () => {
    await ada.button('Delete coffer').dblclick();
    await expect(page.getByRole('log')).toContainText('Deleted coffer.');
    await expect(ada.draft).toHaveText('1 unsaved change');
    await ada.button('Add a place').click();
    await ada.inspects('place');
    await ada.button('Undo').click();
    await ada.button('Undo').click();
    await ada.inspects('coffer');
    await expect(page.getByRole('log')).toContainText('Undid “Delete coffer”.');
  });
});
