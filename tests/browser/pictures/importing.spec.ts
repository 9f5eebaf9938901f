// The page's side of importing, and playing a draft that was never saved.

import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Request, Route } from '@playwright/test';
import { Creator, DESK, DRAWN_ATELIER_PATH } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { BUNDLED_WORLD, STARTER_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { Player } from '../support/player.ts';
import { EDITOR_KEY } from '../support/server.ts';
import { objectById, type World } from '../support/world.ts';

test.use({ world: STARTER_WORLD });

const bundled = (name: string): string => join(dirname(BUNDLED_WORLD), 'models', `${name}.glb`);

/** A folder of one good model, one without its buffer, and a file of another kind. */
function writeKit(folder: string): void {
  const broken = { asset: { version: '2.0' }, buffers: [{ byteLength: 4, uri: 'lost.bin' }] };
  mkdirSync(join(folder, 'inner'), { recursive: true });
  copyFileSync(bundled('crate'), join(folder, 'inner', '木箱 100%.glb'));
  writeFileSync(join(folder, 'broken.gltf'), JSON.stringify(broken));
  writeFileSync(join(folder, 'tree.fbx'), 'not glTF');
}

test('a dropped model is placed, re-imported and played unsaved, and the key stays in its header', async ({
  openPage,
  scratch,
  server,
}) => {
  const requests: Promise<Record<string, string>>[] = [];
  const record = async (request: Request) => ({ ...(await request.allHeaders()), address: request.url() });
  const page = await openPage(DRAWN_ATELIER_PATH, {
    ...DESK,
    prepare: async (opened) => opened.context().on('requestfinished', (request) => requests.push(record(request))),
  });
  const ada = new Creator(page, 'Ada');
  const id = '木箱 100%';
  const modelCard = ada.button(`Model ${id}`);
  const picture = (): Promise<Buffer> => modelCard.locator('img').screenshot({ caret: 'initial' });

  await test.step('a folder shows progress, then its model, and names what was refused', async () => {
    writeKit(join(scratch, 'kit'));
    const upload = new Promise<Route>((hold) => page.route('**/imports', hold, { times: 1 }));
    await ada.drop(join(scratch, 'kit'));
    await expect(page.getByRole('tabpanel').getByRole('progressbar')).toBeVisible();
    await (await upload).continue();
    await expect(page.getByRole('alert')).toContainText(/broken\.gltf.*lost\.bin.*tree\.fbx/);
    await modelCard.click();
    await expect(ada.inspector).toContainText(/Triangles[1-9]\d*Draws[1-9]Joints0Texture memory/);
    await expect(modelCard.locator('img')).toBeVisible();
    await Picture.of(page, 'atelier-import');
    await ada.button('Dismiss', page.getByRole('alert')).click();
  });

  await test.step('it is dragged into the view, with the collision that was chosen for it', async () => {
    await ada.field('Collision').selectOption('box');
    await modelCard.dragTo(page.getByRole('main', { name: '3D view' }));
    await expect(ada.field('Position Y')).toHaveValue('0');
    await expect(ada.field('Collision').locator(':checked')).toHaveText('box');
    await ada.typeVector('Position', [3, 0, -2]);
    await ada.typeVector('Scale', [4, 2, 4]);
    await ada.save(2);
  });

  await test.step('a re-import changes the model alone', async () => {
    const before = new Picture(await picture());
    await modelCard.click();
    await ada.pick('Re-import…', bundled('barrel'));
    await ada.save(3);
    expect(await server.authoring('revisions/3/changes')).toMatchObject({
      changes: [{ kind: 'model', id, keys: ['sha256'] }],
    });
    const { document } = await server.authoring<{ document: World }>('draft');
    expect(objectById(document, id)).toMatchObject({ model: id, position: [3, 0, -2], collision: 'box' });
    await expect.poll(async () => before.differenceFrom(new Picture(await picture()))).toBeGreaterThan(0.05);
  });

  await test.step('Play from here starts on an unsaved platform in the middle of the view', async () => {
    await ada.add('Box', 'box');
    await ada.typeVector('Position', [-6, 2, -6]);
    await ada.typeVector('Scale', [6, 1, 6]);
    await page.keyboard.press('f');
    await ada.settle();
    const tab = page.context().waitForEvent('page');
    await ada.button('Play from here').click();
    const player = new Player(await tab);
    await player.arrive();
    const [x, y, z] = (await player.rest()).status.position;
    expect(y).toBeGreaterThan(2.5);
    expect(Math.max(Math.abs(x + 6), Math.abs(z + 6))).toBeLessThan(3);
    await expect(ada.draft).toHaveText('1 unsaved change');
  });

  await test.step('no address, Referer or log has had the key', async () => {
    const sent = await Promise.all(requests);
    expect(sent.some(({ referer, authorization }) => referer && authorization?.includes(EDITOR_KEY))).toBe(true);
    expect(JSON.stringify(sent.map(({ authorization, ...rest }) => rest))).not.toContain(EDITOR_KEY);
    const linesWithKey = server.log.split('\n').filter((line) => line.includes(EDITOR_KEY));
    expect(linesWithKey).toEqual([expect.stringMatching(/^Edit: /), expect.stringMatching(/^Apply: /)]);
  });
});
