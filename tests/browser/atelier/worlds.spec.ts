import { ATELIER_PATH, atelierPath, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { Player } from '../support/player.ts';

test('a second world has its own draft, rooms, links and creators', async ({ openPage, server }) => {
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page, dialog } = ada;
  const switchTo = async (id: string): Promise<void> => {
    await page.getByRole('button', { name: /^Worlds: / }).click();
    await page.getByRole('menuitemcheckbox', { name: `(${id})` }).click();
    await expect(ada.button(`Worlds: ${id} is open`)).toBeVisible();
  };

  await test.step('it is made, with unsaved work left in the first', async () => {
    await ada.add('Cone', 'cone');
    await page.getByLabel('Note for this save').fill('For the yard');
    await ada.choose('Worlds: yard is open', 'New world…');
    await dialog.getByLabel('Title').fill('Yard');
    await ada.button('Make the world').click();
    await expect(dialog.getByRole('alert')).toContainText('yard');
    await dialog.getByLabel('Title').fill('Café <Noir>');
    await expect(dialog.getByLabel(/^Id/)).toHaveValue('cafe-noir');
    await Picture.of(page, 'atelier-new-world');
    await ada.button('Make the world').dblclick();
    await expect(ada.button('Worlds: cafe-noir is open')).toContainText('Café <Noir>');
    await expect(ada.outline.getByRole('treeitem')).toHaveText(['ground']);
    await expect(ada.draft).toHaveText('Saved as revision 1');
    await expect(page.getByLabel('Note for this save')).toHaveValue('');
  });

  await test.step('each gets its own work back', async () => {
    await ada.add('Box', 'box');
    await switchTo('yard');
    await expect(ada.row('cone')).toBeAttached();
    await expect(page.getByLabel('Note for this save')).toHaveValue('For the yard');
    await switchTo('cafe-noir');
    await expect(ada.outline.getByRole('treeitem')).toHaveText(['ground', 'box']);
  });

  await test.step('its saves, its shared room and its trial runs ask nothing of the first', async () => {
    const strays: string[] = [];
    page.on('request', (request) => {
      if (/\/api\/authoring\/(?!worlds|keyholder)/.test(request.url())) strays.push(request.url());
    });
    await page.reload();
    await ada.save(2);
    await ada.button('Start shared room').click();
    await expect(page.getByLabel('Invitation link', { exact: true })).toHaveValue(/\/cafe-noir\?development=1&invite=/);
    await expect((await ada.tab('Console')).getByLabel('Room', { exact: true })).toHaveValue('development-cafe-noir');
    const [run] = await Promise.all([page.context().waitForEvent('page'), ada.button('Play from here').click()]);
    await run.waitForURL(/place=/);
    await new Player(run).arrive();
    await run.close();
    expect(strays).toEqual([]);
    expect(await server.authoring('draft')).toMatchObject({ revision: 1 });
  });

  await test.step('its settings reach the front page, and a new room is its own', async () => {
    const worlds = await ada.tab('Worlds');
    const row = worlds.getByRole('listitem').filter({ hasText: '/cafe-noir' });
    await ada.button('Settings…', row).click();
    await dialog.getByLabel('Description').fill('Coffee\nand crime');
    await dialog.getByLabel('Listed').check();
    await dialog.getByLabel('Needs an account').check();
    await ada.button('Save', dialog).click();
    await expect(row).toContainText('Listed · needs an account');
    await Picture.of(page, 'atelier-worlds');
    const front = await (await fetch(`${server.url}/api/worlds`)).json();
    expect(front.worlds).toContainEqual(expect.objectContaining({ id: 'cafe-noir', description: 'Coffee and crime' }));

    const rooms = await ada.tab('Rooms');
    await ada.button('New room…').click();
    await dialog.getByLabel('Name').fill('Members');
    await dialog.getByLabel('Needs an account').check();
    await dialog.getByLabel('Voice').uncheck();
    await ada.button('Make the room').click();
    await expect(rooms).toContainText(/Runs “Café <Noir>”, revision 1 · Public · Needs an account · No voice/);
  });

  await test.step('its creator is taken to it, and an unknown world is explained', async () => {
    await ada.tab('Creators');
    await ada.button('New creator…').click();
    await dialog.getByRole('textbox').fill('Di');
    await ada.button('Issue a key').click();
    const link = new URL(await dialog.getByLabel('Editor link', { exact: true }).inputValue());
    expect(link.search).toBe('?world=cafe-noir');
    await page.goto(server.url + atelierPath('draw=never&world=nowhere'));
    await expect(page.getByRole('alert')).toHaveText('This site has no world “nowhere”.');
    await page.goto(`${server.url}/editor.html?draw=never&world=yard${link.hash}`);
    await expect(page.getByRole('log')).toContainText('Your key is for “cafe-noir”');
    await expect(page).toHaveURL(/world=cafe-noir$/);
    await ada.button('Worlds: cafe-noir is open').click();
    await expect(page.getByRole('menu').locator('button')).toHaveText(['Café <Noir> (cafe-noir)', 'Play the release']);
  });
});
