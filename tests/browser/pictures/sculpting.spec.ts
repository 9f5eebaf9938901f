// Art in the atelier's view: previews, the terrain brush, and what a place costs.

import { join } from 'node:path';
import { Creator, DESK, DRAWN_ATELIER_PATH } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { STARTER_WORLD, ZOO } from '../support/paths.ts';
import { hasHue, Picture } from '../support/pixels.ts';
import { Viewport } from '../support/viewport.ts';
import { objectById } from '../support/world.ts';

test.use({ world: STARTER_WORLD, serve: { flags: [] } });

test('a creator drops art, hangs a poster, sets a sky, and raises and paints a terrain', async ({
  openPage,
  server,
}) => {
  const page = await openPage(DRAWN_ATELIER_PATH, DESK);
  const [ada, view] = [new Creator(page, 'Ada'), new Viewport(page)];
  await ada.drop(
    ...['images/noon.png', 'images/fair-weather.png', 'heightmaps/headland.png', 'sounds/jig.mp3'].map((file) =>
      join(ZOO, file),
    ),
  );
  for (const card of ['Image noon', 'Image fair-weather', 'Heightmap headland']) {
    await ada.button(card).scrollIntoViewIfNeeded();
    await expect(ada.button(card).locator('img')).toBeVisible();
  }
  const thumbnail = new Picture(await ada.button('Image noon').locator('img').screenshot({ caret: 'initial' }));
  expect(thumbnail.distinctColors()).toBeGreaterThan(40);

  await test.step('images cost what they weigh, once they are used', async () => {
    const memory = page.getByRole('row', { name: /^Texture memory/ });
    await expect(memory).toHaveText(/0 KiB0 KiB$/);
    await ada.button('Image noon').dragTo(page.getByRole('application', { name: '3D view' }));
    await ada.inspects('noon');
    await ada.button('Image fair-weather').click();
    await Picture.of(page, 'atelier-art');
    await ada.button("Use as this place's sky").click();
    await expect(memory).toHaveText(/3\.\d\d MiB3\.\d\d MiB$/);
    await memory.scrollIntoViewIfNeeded();
    await ada.settle();
    await Picture.of(page, 'atelier-cost');
  });

  await ada.add('Terrain', 'terrain');

  await ada.button('Layer 3 path').click();
  await ada.type(['Terrain', 'Layer 3', 'Colour'], 'magenta');
  const isPaint = hasHue(305);
  const [from, by] = [await view.at(0.3, 0.7), { x: 150, y: 0 }];

  await test.step('paint shows under the brush, and stays; Escape takes a stroke back', async () => {
    await ada.button('Paint').click();
    await view.drag(from, by, async () => {
      await view.middleOf(isPaint);
      await page.keyboard.press('Escape');
    });
    await expect.poll(() => view.area(isPaint)).toBe(0);
    await view.drag(from, by);
    await expect(ada.section('Terrain').locator('[data-field="terrain.strokes"]')).toContainText('1');
  });

  await test.step('raised ground carries its paint up, and undo brings it down', async () => {
    const top = async (): Promise<number> => (await view.tipOf(isPaint, { x: 0, y: -1 })).y;
    const flat = await top();
    await ada.button('Raise').click();
    await page.getByRole('slider', { name: 'By' }).fill('2');
    await view.drag(from, by);
    await expect.poll(top).toBeLessThan(flat - 5);
    await Picture.of(page, 'atelier-brush');
    await ada.button('Undo').click();
    await expect.poll(top).toBe(flat);
    await ada.button('Redo').click();
  });

  await test.step('a run from here gets the art that only the draft has', async () => {
    const [run] = await Promise.all([page.context().waitForEvent('page'), ada.button('Play from here').click()]);
    await expect(run.getByRole('button', { name: 'Menu' })).toBeVisible();
    await run.close();
  });

  await ada.save(2);
  const { strokes } = objectById(await server.draft(), 'terrain').terrain as { strokes: object[] };
  expect(strokes).toMatchObject([
    { tool: 'paint', layer: 'path' },
    { tool: 'raise', strength: 2 },
  ]);
  await page.setViewportSize({ width: 390, height: 760 });
  await ada.settle();
  await Picture.of(page, 'atelier-brush-phone');
});
