// An owner makes a room, lets people in, and deals with them, all from the atelier.

import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { Player } from '../support/player.ts';

test('a locked room, an invitation, a mute, a kick, a ban, and a key for a creator', async ({ openPage, server }) => {
  const owner = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page, dialog } = owner;
  const pathIn = async (label: string): Promise<string> => {
    const { pathname, search, hash } = new URL(await page.getByRole('textbox', { name: label }).inputValue());
    return pathname + search + hash;
  };
  const knock = async (path: string, name: string): Promise<Player> => {
    const player = new Player(await openPage(`${path}&draw=never`));
    await player.introduce(name);
    return player;
  };

  await test.step('the plain link of a locked room lets nobody in', async () => {
    await page.getByRole('tab', { name: 'Rooms' }).click();
    await owner.button('New room…').click();
    await dialog.getByLabel('Name').fill('Class <4b>');
    await dialog.getByLabel('Travelers at once').fill('30');
    await dialog.getByLabel('Locked').check();
    await Picture.of(page, 'atelier-new-room');
    await owner.button('Make the room').click();
    await expect(page.locator('[aria-current=true]', { hasText: 'Class <4b>' })).toBeVisible();
    const stranger = await openPage(await pathIn('Link to the room'));
    await expect(stranger.getByRole('alert')).toContainText('This room is locked');
    await Picture.of(stranger, 'locked');
    await stranger.close();
  });

  await test.step('its settings leave alone what a colleague changes meanwhile', async () => {
    const { rooms } = await server.authoring<{ rooms: { id: string; name: string }[] }>('rooms');
    const route = `rooms/${rooms.find(({ name }) => name === 'Class <4b>')?.id}`;
    await server.authoring(route, 'PATCH', { locked: false });
    await owner.button('Settings…').click();
    await dialog.getByLabel('Travelers at once').fill('31');
    await server.authoring(route, 'PATCH', { locked: true });
    await owner.button('Save', dialog).click();
    await expect.poll(() => server.authoring(route)).toMatchObject({ capacity: 31, locked: true });
  });

  await owner.button('Invite…').click();
  await dialog.getByLabel('Whom it is for').fill('the class');
  await owner.button('Make the link').click();
  const bo = await knock(await pathIn('Link with the invitation'), '<b>Bo</b>');
  await owner.button('Close').click();
  await bo.arrive();
  const row = page.getByRole('listitem').filter({ hasText: '<b>Bo</b>' });

  await test.step('he is muted, kicked, comes back, and is banned when he has gone', async () => {
    await owner.button('Mute', row).click();
    await expect(bo.page.getByRole('status')).toContainText('muted you');
    await expect(row).toContainText('here now · muted');
    await expect(page.getByRole('region', { name: 'Chosen room' })).toContainText(
      /Runs “.+”, revision 1.*From the owner/,
    );
    await Picture.of(page, 'atelier-rooms');
    await bo.page.keyboard.press('Enter');
    await bo.page.keyboard.type('Unfair');
    await bo.page.keyboard.press('Enter');
    await expect(bo.page.getByRole('log')).toContainText('Unfair Not sent: a moderator has muted you.');
    // The next row's button has come under the pointer before the second half.
    await owner.button('Invite…').click();
    await owner.button('Make the link').click();
    await owner.button('Close').click();
    await expect(owner.button('Withdraw')).toHaveCount(2);
    await owner.button('Withdraw').first().click();
    await expect(owner.button('Withdraw')).toHaveCount(1);
    await owner.secondHalfOn(owner.button('Withdraw'));
    await owner.button('Unmute', row).click();
    await owner.button('Kick', row).click();
    await expect(bo.page.getByRole('alert')).toContainText('sent you away');
    await bo.reload();
    await owner.button('Kick', row).click();
    await expect(row).toContainText('away');
    // The button has changed its word before the second half.
    await owner.button('Ban', row).click();
    await expect(page.getByRole('log', { name: 'Messages' })).toContainText('Banned <b>Bo</b>.');
    await owner.secondHalfOn(owner.button('Lift the ban', row));
    await bo.page.reload();
    await expect(bo.page.getByRole('alert')).toContainText('banned you');
    await Picture.of(bo.page, 'banned');
    const fresh = await openPage(new URL(bo.page.url()).search.replace('?', '/?'));
    await expect(fresh.getByRole('alert')).toContainText('Someone at your address is banned');
    await bo.page.close();
    await owner.button('Withdraw').click();
    await owner.button('Delete…').click();
    await owner.button('Delete the room').click();
    await expect(owner.button('Class <4b>')).toBeHidden();
  });

  await test.step("a creator's key saves under its name, until it is revoked", async () => {
    await page.getByRole('tab', { name: 'Creators' }).click();
    await owner.button('New creator…').click();
    await dialog.getByRole('textbox').fill('Di');
    await owner.button('Issue a key').click();
    const link = await pathIn('Editor link');
    await Picture.of(page, 'atelier-key');
    await owner.button('Close').click();
    const di = new Creator(await openPage(link.replace('#', '?draw=never#'), DESK), 'Di');
    await di.add('Box', 'box');
    await di.button('Save changes').click();
    await expect(page.getByRole('log', { name: 'Messages' })).toContainText('Di saved revision 2');
    await di.button('Your name').click();
    await expect(di.page.getByRole('log')).toContainText('You save as Di');
    await expect(di.page.getByRole('tab')).toHaveText([
      'Art',
      'Scripts',
      'Console',
      'History',
      'Playtests',
      'Releases',
      'Rooms',
      'Players',
      'Audit',
    ]);

    await owner.button('Revoke…').click();
    await owner.button('Revoke the key').click();
    await expect(di.page.getByRole('alert')).toContainText('does not accept this editor key');
  });
});
