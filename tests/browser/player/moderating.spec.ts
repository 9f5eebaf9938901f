import { expect, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';

const PASSWORD = 'a long walk home';
const PHONE = { width: 390, height: 844 };
const DESK = { width: 1280, height: 720 };

test('a moderator signs in, and mutes, kicks and bans a player from a phone', async ({
  openPage,
  openPlayer,
  server,
}) => {
  const registered = await fetch(`${server.url}/api/me/register`, {
    method: 'POST',
    body: JSON.stringify({ name: 'Mo', password: PASSWORD }),
  });
  expect(registered.status).toBe(200);
  const bo = await openPlayer({ name: '<b>Bo</b>', query: { development: '0' } });
  const page = await openPage('/moderate.html', { context: { viewport: PHONE } });
  const button = (name: string) => page.getByRole('button', { name: new RegExp(`^${name}\\b`) });
  const row = page.getByRole('listitem');
  const picture = async (name: string): Promise<void> => {
    for (const size of [DESK, PHONE]) {
      await page.setViewportSize(size);
      await Picture.of(page, `moderate-${name}-${size.width}`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(size.width);
    }
  };

  await test.step('an account is not enough', async () => {
    await page.getByLabel('Name').fill('Mo');
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await picture('sign-in');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText(/Mo#\d+, who is not a moderator/);
    await server.authoring('moderators', 'POST', { name: 'Mo' });
    await button('Try again').click();
    await expect(row.first()).toContainText('1 playing');
    await picture('rooms');
  });

  await test.step('a double click mutes, and does not unmute again', async () => {
    await row.first().getByRole('link').click();
    await button('Mute').dblclick();
    await expect(row).toHaveText([/^<b>Bo<\/b>No\. 1 · here · muted/]);
    await picture('room');
    await page.reload();
    await button('Unmute').click();
    await expect(page.getByRole('status')).toHaveText('<b>Bo</b> (no. 1) may chat again.');
    await button('Kick').click();
    await expect(bo.page.getByRole('alert')).toContainText('moderator has sent you away');
    await expect(row).toContainText('has left');
    await bo.reload();
  });

  await test.step('the banned player is told why and for how long, until the ban is lifted', async () => {
    await button('Ban').click();
    await page.keyboard.type('é'.repeat(101));
    await expect(page.getByRole('alert')).toContainText('too long');
    await page.getByLabel('Reason').fill('<i>Rude</i>');
    await page.getByLabel('A week').check();
    await picture('ban');
    await page.getByRole('dialog').getByRole('button', { name: 'Ban' }).dblclick();
    const notice = /banned from this site until \d{4}-.* UTC: <i>Rude<\/i>/;
    await expect(bo.page.getByRole('alert')).toContainText(notice);
    await bo.page.reload();
    await expect(bo.page.getByRole('alert')).toContainText(notice);

    await page.getByRole('link', { name: 'Bans' }).click();
    await expect(row).toHaveText([/^<b>Bo<\/b>, until .*<i>Rude<\/i>By Mo#/]);
    await picture('bans');
    page.once('dialog', (question) => void question.accept());
    await button('Unban').click();
    await expect(page.getByText('Nobody is banned.')).toBeVisible();
    await bo.reload();
    const { entries } = await server.authoring<{ entries: { action: string }[] }>('audit');
    const actions = entries.map(({ action }) => action.replace('player.', ''));
    expect(actions).toEqual(['unban', 'ban', 'kick', 'unmute', 'mute', 'moderator.add']);
  });

  await test.step('the page closes to one who is dismissed', async () => {
    const { moderators } = await server.authoring<{ moderators: { id: string }[] }>('moderators');
    await server.authoring(`moderators/${moderators[0]?.id}`, 'DELETE');
    await expect(page.getByText('who is not a moderator')).toBeVisible();
    await button('Sign out').click();
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  });
});
