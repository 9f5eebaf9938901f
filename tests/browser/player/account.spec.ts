// A guest keeps their progress, and has it on another device.

import { readFileSync } from 'node:fs';
import { accountDialog, keepCodes, logIn, PASSWORD, press, reloading, submit } from '../support/account.ts';
import { expect, PHONE, playPath, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { Player } from '../support/player.ts';
import { Provider } from '../support/provider.ts';

const PUBLIC = { development: '0' };

const idOf = async (player: Player): Promise<number> => (await player.report()).status.player;

async function choose({ page }: Player, ...buttons: (string | RegExp)[]): Promise<void> {
  await page.getByRole('button', { name: 'Menu' }).click();
  for (const button of buttons) await press(page, button);
}

test('a guest keeps their progress, signs in where another guest plays, recovers, and deletes it all', async ({
  openPlayer,
}) => {
  const ada = await openPlayer({ name: 'Ada', query: PUBLIC });
  await ada.takeYardLantern();
  const adaId = await idOf(ada);
  await choose(ada, 'Keep my progress');
  await expect(ada.page.getByLabel('Account name')).toHaveValue('Ada');
  await submit(ada.page, { Password: 'password123' });
  await expect(accountDialog(ada.page).getByRole('alert')).toContainText('Password:');
  // Key by key, since some of them are the game's.
  await ada.page.getByLabel('Password', { exact: true }).clear();
  await ada.page.keyboard.type(PASSWORD);
  await accountDialog(ada.page).getByRole('button', { name: 'Create account' }).dblclick();
  const [code = ''] = await keepCodes(ada.page);
  await expect(ada.page.getByText(/signed in as Ada#\d+/)).toBeVisible();

  const phone = await openPlayer({ name: 'Bo', query: PUBLIC, context: PHONE });
  const { page } = phone;
  const guestId = await idOf(phone);

  await test.step("signing in keeps the phone's guest, and its other tab follows", async () => {
    const tab = new Player(await page.context().newPage());
    await tab.page.goto(page.url().replace('development=0', 'development=1'));
    await tab.arrive();
    await choose(phone, 'Sign in');
    await expect(accountDialog(page)).toContainText('signing out goes back to it');
    await submit(page, { 'Account name': 'ada', Password: 'not the password' });
    await expect(accountDialog(page).getByRole('alert')).toBeVisible();
    await Picture.of(page, 'phone-sign-in');
    await reloading(page, () => submit(page, { Password: PASSWORD }));
    await phone.arrive();
    expect((await phone.report()).status).toMatchObject({ player: adaId, satchel: [{ id: 'lantern' }] });

    await expect(tab.page.getByRole('alert')).toContainText('You signed in in another tab');
    await reloading(tab.page, () => press(tab.page, 'Continue here'));
    await tab.arrive();
    await tab.page.close();

    await reloading(page, () => choose(phone, /^Account: Ada#/, 'Sign out'));
    await phone.arrive();
    expect(await idOf(phone)).toBe(guestId);
    // The account has been to the development room, where the guest's cookie was, and has not taken the guest's place.
    await page.goto(page.url().replace('development=0', 'development=1'));
    await phone.arrive();
    expect(await idOf(phone)).toBe(1);
  });

  await test.step('a recovery code signs the first device out', async () => {
    await choose(phone, 'Sign in', 'I forgot my password');
    await reloading(page, () =>
      submit(page, { 'Account name': 'Ada', 'Recovery code': code, 'New password': `${PASSWORD}!` }),
    );
    await phone.arrive();
    await ada.reload();
    await expect(ada.page.getByText('You have been signed out')).toBeVisible();
    expect(await idOf(ada)).not.toBe(adaId);
    await ada.page.close();
  });

  await test.step('export, and delete', async () => {
    const download = page.waitForEvent('download');
    await choose(phone, /^Account: Ada#/, 'Export my data');
    expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/Ada#\d+/);
    await press(page, 'Delete account…');
    await submit(page, { Password: `${PASSWORD}!` });
    await expect(page.getByLabel('to confirm')).toBeFocused();
    await reloading(page, () => submit(page, { 'Type “delete” to confirm': 'delete' }));
    await expect(page.getByText('Your account is deleted.')).toBeVisible();
    await press(page, 'Sign in');
    await submit(page, { 'Account name': 'Ada', Password: `${PASSWORD}!` });
    await expect(accountDialog(page).getByRole('alert')).toBeVisible();
  });
});

test('a world that needs an account takes one from the provider', async ({ openPage, server }) => {
  const provider = await Provider.start();
  try {
    await server.kill();
    await server.start(...provider.flags);
    const { world } = await (await fetch(`${server.url}/api/site`)).json();
    await server.authoring(`worlds/${world}/settings`, 'PATCH', { needsAccount: true });
    const page = await openPage(playPath(PUBLIC));
    await expect(page.getByText('This world needs an account')).toBeVisible();
    const leave = async (): Promise<void> => {
      await press(page, 'Sign in');
      await press(page, 'Continue with Lantern ID');
    };

    await leave();
    await press(page, 'Cancel');
    await expect(page.getByRole('alert')).toContainText('cancelled');
    await page.getByRole('link', { name: 'Go back' }).click();

    await leave();
    await logIn(page, 'grace');
    await expect(page.getByLabel('Your name')).toHaveValue('grace');
    await press(page, 'Enter');
    const grace = new Player(page);
    await grace.arrive();
    const id = await idOf(grace);

    // A new password puts her out of the room, which must not take the codes off the screen.
    await choose(grace, /^Account: grace#/, 'Set a password');
    await submit(page, { 'New password': PASSWORD });
    await expect.poll(() => page.evaluate(() => window.darkwind.report().status?.phase)).not.toBe('playing');
    await reloading(page, () => keepCodes(page));
    await grace.arrive();
    expect(await idOf(grace)).toBe(id);
  } finally {
    await provider.stop();
  }
});

test('a guest deletes their data, and is asked for a name again', async ({ openPlayer, server }) => {
  const ada = await openPlayer({ name: 'Ada', query: PUBLIC });
  const { page } = ada;
  const [{ token }] = await page.evaluate(() => JSON.parse(localStorage['darkwind.1.identities']));
  await choose(ada, 'My data', 'Delete my data…');
  await reloading(page, () => submit(page, { 'Type “delete” to confirm': 'Delete' }));
  await expect(page.getByLabel('Your name')).toHaveValue('');
  const me = await fetch(`${server.url}/api/me`, { headers: { 'Darkwind-Token': token } });
  expect(await me.json()).toMatchObject({ guest: false, token: null });
});
