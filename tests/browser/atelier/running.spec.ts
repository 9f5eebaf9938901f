import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';

test('the owner names a moderator, bans from the site, and reads the audit log and the plots', async ({
  openPage,
  openPlayer,
  server,
}) => {
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page, dialog } = ada;
  await expect(await ada.tab('Players')).toContainText('Nobody has played in a public room');
  const bo = await openPlayer({ name: '<b>Bo</b>', query: { development: '0' } });

  await test.step('a moderator is added by the name of their account, and removed', async () => {
    const registered = await fetch(`${server.url}/api/me/register`, {
      method: 'POST',
      headers: { Origin: server.url, 'Content-Type': 'application/json' },
      body: JSON.stringify({ name: 'Mo', password: 'a long walk home' }),
    });
    expect(registered.status).toBe(200);
    const moderators = (await ada.tab('Moderation')).getByRole('region', { name: 'Moderators' });
    await ada.button('New moderator…').click();
    await dialog.getByRole('textbox').fill('Nobody');
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('alert')).toContainText('account');
    await dialog.getByRole('textbox').fill('Mo');
    await page.keyboard.press('Enter');
    await expect(moderators.getByRole('listitem')).toHaveText([/^Mo/]);
    await ada.button('Remove…').click();
    await ada.button('Remove the moderator').click();
    await expect(moderators.getByRole('listitem')).toHaveCount(0);
  });

  await test.step('a player is banned for an hour, and that is lifted', async () => {
    await ada.tab('Rooms');
    await ada.button('Site ban…').click();
    await dialog.getByLabel('Reason').fill('<i>Rude</i>');
    await dialog.getByLabel('How long').selectOption('1 hour');
    await ada.button('Ban from the site').dblclick();
    await expect(bo.page.getByRole('alert')).toContainText('banned');
    const bans = (await ada.tab('Moderation')).getByRole('region', { name: 'Site bans' });
    await expect(bans.getByRole('listitem')).toHaveText([/^<b>Bo<\/b>: <i>Rude<\/i>Until .* by the owner/]);
    await Picture.of(page, 'atelier-moderation');
    await ada.button('Lift').click();
    await expect(bans).toContainText('Nobody is banned');
    const entries = (await ada.tab('Audit')).getByRole('listitem');
    await expect(entries).toContainText([/unban.*Bo/, /ban.*Bo/, /moderator.*Mo/, /moderator.*Mo/]);
    await Picture.of(page, 'atelier-audit');
  });

  await test.step('the plots give their values to the keyboard and the pointer', async () => {
    await ada.button('Enlarge the dock').click();
    const plot = (await ada.tab('Players')).getByRole('figure', { name: 'Players by day' });
    await expect(plot).toContainText('1 new in all');
    await plot.getByRole('slider').focus();
    await expect(plot).toContainText(/: \d players?, \d new and 0 returning/);
    await Picture.of(page, 'atelier-players');
    await page.keyboard.press('Home');
    await expect(plot.getByRole('slider')).toHaveAttribute('aria-valuetext', /: 0 players, 0 new/);
    const errors = page.getByRole('figure', { name: 'Script errors' });
    await errors.getByRole('slider').hover();
    await expect(errors).toContainText(/: 0 errors/);
  });

  await test.step('every tab is in sight, and no panel is wider than the dock', async () => {
    await ada.button('Enlarge the dock').click();
    for (const size of [DESK.context.viewport, PHONE.viewport]) {
      await page.setViewportSize(size ?? DESK.context.viewport);
      await page.getByRole('tablist').scrollIntoViewIfNeeded();
      for (const tab of await page.getByRole('tab').all()) await expect(tab).toBeInViewport({ ratio: 0.99 });
      for (const name of ['Releases', 'Rooms', 'Players', 'Audit', 'Worlds', 'Moderation']) {
        const panel = await ada.tab(name);
        await expect(panel.locator('li, figure, .empty').first()).toBeAttached();
        const boxes = panel.or(panel.locator('ul, .scrolled'));
        const excess = await boxes.evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
        expect(Math.max(...excess), name).toBe(0);
      }
    }
  });
});
