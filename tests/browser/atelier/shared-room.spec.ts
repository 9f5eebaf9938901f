import type { Page, Route } from '@playwright/test';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, PHONE, playPath, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { distance, Player } from '../support/player.ts';
import { EDITOR_KEY } from '../support/server.ts';
import { entryObjects, objectById } from '../support/world.ts';

test.use({ serve: { flags: [] } });

async function applySaved(atelier: Page, revision: number): Promise<void> {
  await expect(atelier.getByRole('region', { name: 'Shared room' })).toContainText(`Saved draftRevision ${revision} `);
  await atelier.getByRole('button', { name: 'Apply saved revision' }).click();
}

function holdDownload({ page }: Player): Promise<Route> {
  return new Promise((hold) => page.context().route('**/revisions/**', hold, { times: 1 }));
}

test('the card starts the shared room, applies saves, and offers a way past each obstacle', async ({
  openPage,
  server,
}) => {
  const atelier = await openPage(ATELIER_PATH, DESK);
  const creator = new Creator(atelier, 'Cy');
  const { card } = creator;
  const player = new Player(await openPage(playPath()));

  await test.step('before it is started, a player is told so', async () => {
    await expect(player.page.getByRole('alert')).toContainText('This room has not been started');
    await atelier.getByRole('button', { name: 'Start shared room' }).click();
    await expect(card).toContainText('The saved revision is live.');
    await expect(card).toContainText(/History: 1 revision · Archive: \d+\.\d\d MiB/);
    await expect(atelier.getByRole('link', { name: 'Join the room' })).toHaveAttribute(
      'href',
      /\/\?development=1&invite=\w{32}$/,
    );
    await player.page.getByRole('button', { name: 'Try again' }).click();
    await player.introduce('Ada');
    await player.arrive();
  });

  const saved = await server.saveDraft((world) => {
    objectById(world, 'garden-wall').position[0] = 2;
  });

  await test.step('saving leaves the room alone; applying changes it', async () => {
    await expect(card).toContainText('The saved revision is not live yet.');
    expect((await player.report()).status.documentHash).not.toBe(saved.hash);
    const heldDownload = holdDownload(player);
    await applySaved(atelier, saved.revision);
    await expect(card).toContainText('Preparing: 0 of 1 players ready.');
    await (await heldDownload).continue();
    await expect(card).toContainText(`LiveRevision ${saved.revision} `);
    await expect(card).toContainText('History: 2 revisions');
    await player.until('plays the saved draft', ({ status }) => status.documentHash === saved.hash);
  });

  await test.step('a rock on top of a player is rejected, with the reason', async () => {
    const { position } = (await player.rest()).status;
    const rock = await server.saveDraft((world) => entryObjects(world).push({ id: 'rock', shape: 'box', position }));
    await applySaved(atelier, rock.revision);
    await expect(card).toContainText(/was rejected\.(?=.*Ada)(?=.*rock)/);
    await expect(card).toContainText(`LiveRevision ${saved.revision} `);
    await Picture.of(atelier, 'atelier-rejected');
    await creator.button('Apply with move-aside').click();
    await player.until('plays with the rock', ({ status }) => status.documentHash === rock.hash);
    await player.until('has stepped aside', ({ status }) => distance(status.position, position) > 0.5);
  });

  await test.step('a player who cannot prepare is named, and catches up later', async () => {
    const context = player.page.context();
    await context.route('**/revisions/**', (route) => route.fulfill({ status: 404 }));
    const next = await server.saveDraft((world) => Object.assign(objectById(world, 'rock'), { visible: false }));
    await applySaved(atelier, next.revision);
    await expect(card).toContainText(/was rejected\..*Ada/);
    await context.unrouteAll();
    const heldDownload = holdDownload(player);
    await creator.button('Apply with catch-up').click();
    await expect(card).toContainText(`LiveRevision ${next.revision} `);
    await (await heldDownload).continue();
    await player.until('has caught up', ({ status }) => status.documentHash === next.hash);
  });

  await test.step('an apply that does not get through is no lasting error', async () => {
    await server.saveDraft((world) => Object.assign(world, { title: 'Another title' }));
    await atelier.route('**/authoring/development', (route) =>
      route.request().method() === 'POST' ? route.abort() : route.continue(),
    );
    await applySaved(atelier, 5);
    await expect(atelier.getByRole('log')).toContainText('could not be reached');
    await expect(card).toContainText('The saved revision is not live yet.');
    await expect(creator.button('Apply saved revision')).toBeEnabled();
    await atelier.unrouteAll();
  });

  await test.step('with the switch on, a save is applied by itself', async () => {
    await card.getByLabel('Apply on every save').check();
    await creator.select('garden-wall');
    await creator.type('Position X', 3);
    await creator.save(6);
    await expect(card).toContainText('LiveRevision 6 ');
  });

  await test.step('an incompatible save is flagged before any apply, and needs a restart', async () => {
    await card.getByLabel('Apply on every save').uncheck();
    await creator.button('World').click();
    await creator.type('Id', 'another-game');
    await creator.save(7);
    await expect(card).toContainText(/The running room cannot take this revision\..*\bid\b/);
    await expect(creator.button('Apply saved revision')).toBeDisabled();
    await creator.button('Restart the room…').click();
    await Picture.of(atelier, 'atelier-restart');
    await creator.button('Restart the room', creator.dialog).click();
    await expect(card).toContainText('LiveRevision 7 ');
    const { hash } = await server.authoring<{ hash: string }>('draft');
    await player.until('plays on', ({ status }) => status.phase === 'playing' && status.documentHash === hash);
  });
});

test('the editor key leaves the address bar, lasts a reload, and is asked for when wrong', async ({ openPage }) => {
  const atelier = await openPage('/editor.html?draw=never#key=not-the-key', DESK);
  await expect(atelier.getByRole('alert')).toContainText('does not accept this editor key');
  expect(atelier.url()).toMatch(/editor\.html\?draw=never$/);
  await atelier.getByLabel('Editor key').fill('cut short…');
  await atelier.keyboard.press('Enter');
  await expect(atelier.getByRole('alert')).toContainText('does not accept this editor key');
  await atelier.getByLabel('Editor key').fill(EDITOR_KEY);
  await atelier.keyboard.press('Enter');
  await expect(atelier.getByText('The room has not been started.')).toBeVisible();
  await atelier.reload();
  await expect(atelier.getByText('The room has not been started.')).toBeVisible();
});

test('on a phone each panel has the whole width, and an edit can be made and saved', async ({ openPage }) => {
  const creator = new Creator(await openPage(ATELIER_PATH, { context: PHONE }), 'Cy');
  await creator.add('Box', 'box');
  await creator.type('Position X', 3);
  await creator.save(2);
  for (const panel of [creator.inspector, creator.outline, creator.card]) {
    expect((await panel.boundingBox())?.width).toBe(PHONE.viewport?.width);
  }
  await Picture.of(creator.page, 'atelier-phone');
});

test("an input method's keys stay its own, and a long list still offers a new flag", async ({ openPage, server }) => {
  await server.saveDraft((world) => Object.assign(world, { flags: Array.from({ length: 200 }, (_, i) => `f${i}`) }));
  const creator = new Creator(await openPage(ATELIER_PATH, DESK), 'Cy');
  await creator.add('Switch', 'switch');
  const prompt = creator.field('Prompt');
  await prompt.fill('押す');
  await prompt.dispatchEvent('keydown', { key: 'Escape', isComposing: true });
  await prompt.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await expect(prompt).toBeFocused();
  await expect(prompt).toHaveValue('押す');

  await creator.choose('Add to effects', 'Set flag');
  await creator.type(['Effect 2', 'Flag'], 'New flag…');
  await expect(creator.dialog.getByRole('heading')).toHaveText('New flag');
});
