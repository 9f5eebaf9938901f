// What a game's scripts show, and its own actions.

import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, PHONE, playPath, test } from '../support/fixtures.ts';
import { PAD, pressPad } from '../support/gamepad.ts';
import { ARENA } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';

test.use({ world: ARENA });

test('a HUD, a shop and a dialogue by mouse, keys and gamepad, with no sandbox', async ({ openPlayer }) => {
  const fetched: string[] = [];
  const player = await openPlayer({
    name: '<b>Ada</b>',
    context: { viewport: { width: 900, height: 500 } },
    prepare: async (page) => page.context().on('request', (request) => fetched.push(request.url())),
  });
  const { page } = player;
  expect((await player.report()).look.distance).toBe(7);
  const coins = page.locator('[data-id=coins] strong');
  const shop = page.getByRole('dialog', { name: 'Shop' });
  await expect(page.locator('[data-id=scores]')).toHaveText('Scores<b>Ada</b>0');
  await expect(page.locator('.nameplate')).toHaveText('Hit by <b>Ada</b>');
  await expect(page.getByRole('timer')).toHaveText(/^9:5\d$/);

  for (const count of [1, 2, 3, 4]) {
    await pressPad(page, PAD.rb);
    await expect(coins).toHaveText(`${count}`);
  }
  await page.keyboard.press('KeyB');
  await expect(shop).toContainText('Welcome, <b>Ada</b>.');
  await shop.getByRole('button', { name: 'Potion' }).dblclick();
  await expect(coins).toHaveText('2');
  await Picture.of(page, 'hud-shop');
  await pressPad(page, PAD.down);
  await pressPad(page, PAD.down);
  await pressPad(page, PAD.a);
  await expect(shop.getByRole('button', { name: 'Potion' })).toBeDisabled();
  await pressPad(page, PAD.b);
  await expect(shop).toBeHidden();
  await page.keyboard.press('KeyI');
  await expect(page.locator('.item')).toHaveText('potion × 2');
  await page.keyboard.press('Escape');

  await page.keyboard.press('Digit1');
  await expect(page.getByRole('dialog', { name: 'Dialogue' })).toContainText('DummyWhich side?');
  await page.keyboard.press('Space');
  await page.keyboard.press('Digit2');
  await expect(page.getByRole('status')).toContainText('You chose Blue.');
  await page.keyboard.press('Digit1');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('status')).toContainText('You chose nothing.');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  expect(fetched.filter((url) => url.endsWith('.wasm'))).toEqual([expect.stringContaining('/play-')]);

  // Last, since a headless browser slows to a crawl while the mouse is captured.
  await page.mouse.click(450, 300);
  await expect.poll(() => page.evaluate(() => document.pointerLockElement?.id)).toBe('stage');
  await expect(coins).toHaveText('1');
  await page.mouse.click(450, 300);
  await expect(coins).toHaveText('2');
});

test('all of it fits a phone, either way up, and works by touch', async ({ openPlayer }) => {
  const { page } = await openPlayer({ name: 'Wolfeschlegelstein', context: PHONE });
  for (const [coins, size] of [PHONE.viewport, { width: 640, height: 360 }].entries()) {
    if (size) await page.setViewportSize(size);
    await page.getByRole('button', { name: 'Strike' }).tap();
    await expect(page.locator('[data-id=coins] strong')).toHaveText(`${coins + 1}`);
    const parts = await page.locator('.widget, .stick, .hud button').all();
    for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
    const boxes = (await Promise.all(parts.map((part) => part.boundingBox()))).filter((box) => box !== null);
    const overlaps = boxes.filter((a) =>
      boxes.some(
        (b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
      ),
    );
    expect(overlaps).toEqual([]);
    await Picture.of(page, `hud-phone-${coins}`);
  }
  await page.getByRole('button', { name: 'Shop' }).tap();
  await page.getByRole('button', { name: 'Potion' }).tap();
  await expect(page.locator('[data-id=coins] strong')).toHaveText('0');
});

test('solo play is refused until the world offers it, and then runs the scripts', async ({
  openPage,
  openPlayer,
  server,
  scratch,
}) => {
  const refused = await openPage(playPath({ solo: '1' }));
  await expect(refused.getByRole('alert')).toContainText('This game cannot be played alone');
  await refused.getByRole('link', { name: 'Play with others' }).click();
  await expect(refused.getByLabel('Your name')).toBeVisible();
  await expect(refused.getByText('Play alone')).toBeHidden();

  copyFileSync(ARENA.replace(/json$/, 'js'), join(scratch, 'arena.js'));
  writeFileSync(
    join(scratch, 'world.json'),
    JSON.stringify({ ...JSON.parse(readFileSync(ARENA, 'utf8')), solo: true }),
  );
  expect((await server.apply(join(scratch, 'world.json'))).code).toBe(0);
  const player = await openPlayer({ name: 'Ada', query: { solo: '1' } });
  const coins = player.page.locator('[data-id=coins] strong');
  await pressPad(player.page, PAD.rb);
  await expect(coins).toHaveText('1');
  await server.kill();
  await pressPad(player.page, PAD.rb);
  await expect(coins).toHaveText('2');
  await server.start();
  await player.reload();
  await expect(coins).toHaveText('2');
});
