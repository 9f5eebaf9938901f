import type { Page, Route } from '@playwright/test';
import { expect, playPath, test } from './support/fixtures.ts';
import { Picture } from './support/pixels.ts';
import { Player } from './support/player.ts';
import { EDITOR_KEY, type Server } from './support/server.ts';
import { entryObjects, objectById, type World } from './support/world.ts';

const DESK = { context: { viewport: { width: 900, height: 640 } } };

test.use({ serve: { flags: [] } });

async function saveDraft(server: Server, edit: (world: World) => void): Promise<{ revision: number; hash: string }> {
  const { revision, document } = await server.authoring<{ revision: number; document: World }>('draft');
  edit(document);
  return server.authoring('draft', 'PUT', { baseRevision: revision, document });
}

async function applySaved(atelier: Page, revision: number): Promise<void> {
  await expect(atelier.getByRole('region', { name: 'Shared room' })).toContainText(`Saved draftRevision ${revision} `);
  await atelier.getByRole('button', { name: 'Apply saved revision' }).click();
}

test('the card starts the shared room, applies a saved draft and explains a rejection', async ({
  openPage,
  server,
}) => {
  const atelier = await openPage(`/editor.html#key=${EDITOR_KEY}`, DESK);
  const card = atelier.getByRole('region', { name: 'Shared room' });
  const player = new Player(await openPage(playPath({ backend: 'webgl2', fps: '1' })));

  await test.step('before it is started, a player is told so', async () => {
    await expect(player.page.getByRole('alert')).toContainText('This room has not been started');
    await atelier.getByRole('button', { name: 'Start shared room' }).click();
    await expect(card).toContainText('The saved revision is live.');
    await expect(card).toContainText(/History: 1 revision, \d+\.\d\d MiB/);
    await expect(atelier.getByRole('link', { name: 'Join the room' })).toHaveAttribute('href', '/?development=1');
    await player.page.getByRole('button', { name: 'Try again' }).click();
    await player.introduce('Ada');
    await player.arrive();
  });

  const saved = await saveDraft(server, (world) => {
    objectById(world, 'garden-wall').position[0] = 2;
  });

  await test.step('saving leaves the room alone; applying changes it', async () => {
    await expect(card).toContainText('The saved revision is not live yet.');
    expect((await player.report()).status.documentHash).not.toBe(saved.hash);
    const heldDownload = new Promise<Route>((hold) =>
      player.page.context().route('**/revisions/**', hold, { times: 1 }),
    );
    await applySaved(atelier, saved.revision);
    await expect(card).toContainText('Preparing: 0 of 1 players ready.');
    await (await heldDownload).continue();
    await expect(card).toContainText(`LiveRevision ${saved.revision} `);
    await expect(card).toContainText('History: 2 revisions');
    await player.until('plays the saved draft', ({ status }) => status.documentHash === saved.hash);
  });

  await test.step('a rock on top of a player is rejected, with the reason', async () => {
    const { position } = (await player.rest()).status;
    const rock = await saveDraft(server, (world) => entryObjects(world).push({ id: 'rock', shape: 'box', position }));
    await applySaved(atelier, rock.revision);
    await expect(card).toContainText(/was rejected\..*Ada/);
    await expect(card).toContainText(`LiveRevision ${saved.revision} `);
    await Picture.of(atelier, 'atelier-rejected');
  });
});

test('the editor key leaves the address bar, lasts a reload, and is asked for when wrong', async ({ openPage }) => {
  const atelier = await openPage('/editor.html#key=not-the-key', DESK);
  await expect(atelier.getByRole('alert')).toContainText('does not accept this editor key');
  expect(atelier.url()).toMatch(/editor\.html$/);
  await atelier.getByLabel('Editor key').fill(EDITOR_KEY);
  await atelier.keyboard.press('Enter');
  await expect(atelier.getByText('The room has not been started.')).toBeVisible();
  await atelier.reload();
  await expect(atelier.getByText('The room has not been started.')).toBeVisible();
});
