// The path of docs/tutorial.md. With DW_UPDATE_DOCS=1 it takes that page's pictures anew.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { withGraphics } from '../support/chromium.ts';
import { ATELIER_PATH, atelierPath, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { DOC_IMAGES, SHARED_MODELS, STARTER_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { objectById, type World } from '../support/world.ts';

const KAYKIT = join(SHARED_MODELS, 'kaykit');
const PIECES = ['wall.gltf.glb', 'wall_doorway.glb', 'stairs.gltf.glb'].map((name) => join(KAYKIT, name));
const WIDE_DESK = { context: { viewport: { width: 1280, height: 760 } } };
const FOR_DOCS = process.env.DW_UPDATE_DOCS === '1';

test.use({ world: STARTER_WORLD, ...(FOR_DOCS && { launchOptions: withGraphics }) });

async function photograph(page: Page, name: string): Promise<void> {
  if (!FOR_DOCS) return;
  await expect(page.locator('[aria-busy=true], .thumbnail:not(:has(img))')).toHaveCount(0);
  await page.screenshot({ path: join(DOC_IMAGES, `tutorial-${name}.jpg`), quality: 72, caret: 'initial' });
}

test('a new creator builds a small game, while two players are inside', async ({ openPage, openPlayer, server }) => {
  test.skip(!existsSync(KAYKIT), `There are no KayKit models in ${KAYKIT}.`);
  const creator = new Creator(
    await openPage(FOR_DOCS ? atelierPath('quality=medium&backend=webgl2') : ATELIER_PATH, FOR_DOCS ? WIDE_DESK : DESK),
    'Creator',
  );
  const { page, card } = creator;

  await test.step('import the pieces', async () => {
    if (!FOR_DOCS) await page.getByLabel('Search art').fill('sword');
    await creator.drop(...PIECES, join(KAYKIT, 'sword'));
    await creator.button('Model sword_1handed').click();
    await creator.type('Id', 'sword');
    await expect(creator.inspector).toContainText(/Triangles300Draws1Joints0Texture memory\d/);
    await photograph(page, 'import');
  });

  await test.step('build the room', async () => {
    await creator.add('wall', 'wall');
    await creator.typeVector('Position', [-4, 0, -1]);
    const others = [
      [4, 0, -1],
      [-4, 0, -5],
      [0, 0, -5],
      [4, 0, -5],
      [-6, 0, -3],
      [6, 0, -3],
    ];
    for (const position of others) {
      await page.keyboard.press('Control+d');
      await creator.typeVector('Position', position);
    }
    await creator.select('wall-6', 'wall-7');
    await creator.type('Rotation Y', 90);
    await creator.select('wall');
    await creator.row('wall-7').click({ modifiers: ['Shift'] });
    await page.keyboard.press('Control+g');
    await creator.inspects('group');
    await creator.type('Id', 'walls');
    await page.keyboard.press('f');

    await creator.add('stairs', 'stairs');
    await creator.typeVector('Position', [-4, 0, 2]);
    await creator.typeVector('Scale', [0.6, 0.4, 0.6]);
    await creator.add('Box', 'box');
    await creator.typeVector('Position', [-4, 0.8, 0.75]);
    await creator.typeVector('Scale', [3, 1.6, 2.5]);
    await creator.type('Id', 'landing');
    await photograph(page, 'room');
  });

  await test.step('add a door, and a switch that opens it', async () => {
    await creator.add('wall_doorway', 'wall_doorway');
    await creator.typeVector('Position', [0, 0, -1]);
    await creator.choose('Add component', 'Door');
    await creator.type('Slide Y', -4.1);
    await creator.field('By hand').uncheck();

    await creator.add('Switch', 'switch');
    await creator.typeVector('Position', [-4, 2.5, 0]);
    await creator.choose('Add to effects', 'Work door');
    await creator.select('wall_doorway');
    await creator.type('Id', 'gate');
    await creator.select('switch');
    await expect(creator.field('Effect 2', 'Door').locator(':checked')).toHaveText('gate');
    await creator.section('Effect 2').scrollIntoViewIfNeeded();
    await photograph(page, 'switch');
  });

  await test.step('add a sword to carry', async () => {
    await creator.button('Place sword as a thing to carry').click();
    await creator.inspects('sword');
    await creator.typeVector('Position', [0, 0.6, -3.5]);
  });

  const climber = await openPlayer({ name: 'Ada' });
  const bearer = await openPlayer({
    name: 'Bo',
    coat: 1,
    query: FOR_DOCS ? { quality: 'medium', draw: 'on-demand' } : {},
    context: FOR_DOCS ? { viewport: { width: 800, height: 450 } } : {},
  });

  await test.step('save, and apply it around the players', async () => {
    await creator.save(2, 'A keep with a sword');
    await expect(card).toContainText('The saved revision is not live yet.');
    await creator.button('Apply saved revision').click();
    await expect(card).toContainText('LiveRevision 2 ');
    await photograph(page, 'live');
  });

  await test.step('they climb the stairs, use the switch and carry the sword', async () => {
    await bearer.walkTo(0, 4);
    expect((await bearer.walkToward(0, -3))[2], 'the gate is shut').toBeGreaterThan(-1);
    await climber.walkTo(-4, 6);
    expect((await climber.walkTo(-4, 1)).status.position[1]).toBeGreaterThan(2);
    await climber.act('Press the switch');
    await expect.poll(async () => (await bearer.walkToward(0, -2.5))[2], 'the gate opens').toBeCloseTo(-2.5, 1);
    await bearer.act('Take sword');
    await bearer.choose('Carry sword');
    await bearer.walkTo(0, 4);
    expect((await bearer.walkTo(1, 4)).status.satchel).toMatchObject([{ id: 'sword', carried: true }]);
    if (FOR_DOCS) await bearer.picture();
    await photograph(bearer.page, 'play');
    await climber.walkTo(-4, 6);
    await climber.until('sees the sword in his hand', ({ frame }) => frame.census.attachments === 1);
    await Promise.all([climber.page.close(), bearer.page.close()]);
  });

  await test.step('undo, and restore one object', async () => {
    await creator.select('walls');
    await page.keyboard.press('Delete');
    await expect(creator.draft).toHaveText('8 unsaved changes');
    await page.keyboard.press('Control+z');
    await expect(creator.draft).toHaveText('Saved as revision 2');

    await creator.select('stairs');
    await page.keyboard.press('Delete');
    await creator.select('landing');
    await creator.type('Colour', '#a8744f');
    await creator.save(3, 'No stairs');
    await page.getByRole('tab', { name: 'History' }).click();
    await expect(page.getByRole('region', { name: 'Revisions' })).toContainText(/3No stairsCreator · .*\d:\d\d/);
    await page.getByRole('button', { name: 'landing material' }).click();
    await expect(creator.dialog).toContainText(/material.*not set.*#a8744f/);
    await Picture.of(page, 'atelier-comparison');
    await creator.button('Close').click();
    await creator.button('Restore as before: stairs').click();
    await creator.inspects('stairs');
    await expect(creator.draft).toHaveText('1 unsaved change');
    await photograph(page, 'history');
  });

  await test.step('publish and release, and no later edit changes either', async () => {
    await page.getByRole('tab', { name: 'Playtests' }).click();
    await creator.button('Publish playtest').click();
    const room = new URL(await page.getByLabel('Link to revision 4', { exact: true }).inputValue()).searchParams.get(
      'room',
    );
    await Picture.of(page, 'atelier-playtests');

    await creator.button('Release').click();
    await creator.button('Release to all rooms').click();
    await expect(creator.dialog).toContainText('Revision 4 (version “1”) is live');
    await creator.button('Close').click();

    await page.getByRole('tab', { name: 'History' }).click();
    await page.getByRole('button', { name: 'Seeded from the world file' }).click();
    await creator.button('Restore world').click();
    await expect(creator.outline.getByRole('treeitem')).toHaveText(['ground']);
    await creator.save(5);

    const published = await server.authoring<{ hash: string; document: World }>('revisions/4');
    expect(objectById(published.document, 'stairs').scale).toEqual([0.6, 0.4, 0.6]);
    expect(objectById(published.document, 'landing').material).toEqual({ color: '#a8744f' });
    const guest = await openPlayer({ name: 'Cy', query: { development: '0', room: String(room) } });
    expect((await guest.report()).status.documentHash).toBe(published.hash);
    expect(await server.authoring('rooms/default')).toMatchObject({ hash: published.hash });
  });
});
