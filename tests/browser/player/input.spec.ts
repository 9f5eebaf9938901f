// Real keys, touch and a gamepad. Other tests walk by the page's script API.

import type { Page } from '@playwright/test';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { PAD, pressPad, setPad } from '../support/gamepad.ts';
import { Picture } from '../support/pixels.ts';
import { distance, type Player } from '../support/player.ts';

const LANE_X = 3.5;

/** Waits until the traveler is half a metre further along -Z than it is now. */
async function expectToWalkForward(player: Player, begin: () => Promise<unknown>): Promise<void> {
  const [, , z] = (await player.walkTo(LANE_X, 6)).status.position;
  await begin();
  await player.until('walks forward', ({ status }) => status.position[2] < z - 0.5);
}

/** Nothing in the lane would stop it. Had it walked on, it would have fallen off the lawn and begun at the spawn. */
async function expectToStop(player: Player): Promise<void> {
  expect((await player.rest()).status.position[0]).toBeCloseTo(LANE_X, 1);
}

async function centreOf(page: Page, selector: string): Promise<{ x: number; y: number }> {
  const box = await page.locator(selector).boundingBox();
  if (!box) throw new Error(`${selector} is not on screen.`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test('keyboard and mouse', async ({ openPlayer }) => {
  const player = await openPlayer({ name: 'Ada' });
  const { page } = player;

  await test.step('physical KeyW typed as z walks forward', async () => {
    const devtools = await page.context().newCDPSession(page);
    const azerty = { code: 'KeyW', key: 'z', windowsVirtualKeyCode: 90 };
    await expectToWalkForward(player, () =>
      devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', text: 'z', ...azerty }),
    );
    await devtools.send('Input.dispatchKeyEvent', { type: 'keyUp', ...azerty });
    await expectToStop(player);
  });

  await test.step('losing focus with a key held stops the traveler, and it stays stopped', async () => {
    await expectToWalkForward(player, () => page.keyboard.down('KeyW'));
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await expectToStop(player);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expectToStop(player);
    await page.keyboard.up('KeyW');
  });

  await test.step('so does hiding the tab', async () => {
    await expectToWalkForward(player, () => page.keyboard.down('ArrowUp'));
    await player.setHidden(true);
    await expectToStop(player);
    await player.setHidden(false);
    await page.keyboard.up('ArrowUp');
  });

  await test.step('typing in the menu neither walks nor opens the satchel', async () => {
    const before = await player.rest();
    await page.keyboard.press('Escape');
    await page.getByLabel('Your name').clear();
    await page.keyboard.type('wise w', { delay: 60 });
    await expect(page.getByLabel('Your name')).toHaveValue('wise w');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
    expect((await player.rest()).status.position).toEqual(before.status.position);
  });

  await test.step('dragging right turns right, forward follows, and the wheel zooms', async () => {
    await page.mouse.move(60, 150);
    await page.mouse.down();
    await page.mouse.move(374, 150, { steps: 3 });
    await page.mouse.up();
    const { look, status: before } = await player.report();
    expect(look.yaw).toBeCloseTo(-Math.PI / 2, 1);
    await player.holding(['KeyW'], () =>
      player.until('walks along +X', ({ status }) => status.position[0] > before.position[0] + 0.5),
    );
    await page.mouse.wheel(0, 300);
    await player.until('zooms out', (report) => report.look.distance > look.distance);
  });

  /** Until the page has been told, which is after `pointerLockElement` changes. */
  const capture = async () => {
    const told = await page.evaluateHandle(() => ({
      done: new Promise((done) => document.addEventListener('pointerlockchange', () => done(null))),
    }));
    await page.mouse.click(60, 150);
    await told.evaluate(({ done }) => done);
    expect(await page.evaluate(() => document.pointerLockElement?.id)).toBe('stage');
  };

  await test.step('a panel that closes before the mouse is free leads to no menu', async () => {
    await capture();
    await page.evaluate(async () => {
      const freed = new Promise((done) => document.addEventListener('pointerlockchange', done));
      for (const code of ['KeyI', 'KeyI']) dispatchEvent(new KeyboardEvent('keydown', { code }));
      await freed;
    });
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });

  await test.step('a click captures the mouse, and losing the capture opens the menu', async () => {
    await capture();
    await page.evaluate(() => document.exitPointerLock());
    await expect(page.getByRole('dialog', { name: 'Menu' })).toBeVisible();
  });
});

test('a name with markup stays text, and a new name keeps the traveler', async ({ openPlayer }) => {
  const markup = '<img src=x><b>Bo</b>&lt;';
  const watcher = await openPlayer({ name: 'Ada' });
  const bo = await openPlayer({ name: markup });
  const before = await bo.walkTo(0, 3);
  await expect(watcher.page.locator('.nameplate')).toHaveText([markup]);
  await expect(watcher.page.locator('.nameplate *')).toHaveCount(0);

  await bo.page.keyboard.press('Escape');
  await bo.page.getByText('medium').click();
  await bo.page.getByLabel('Your name').fill('Bö 🦊');
  await Promise.all([bo.page.waitForEvent('load'), bo.page.getByRole('button', { name: 'Save and rejoin' }).click()]);
  await bo.arrive();
  await expect(watcher.page.locator('.nameplate')).toHaveText(['Bö 🦊']);
  const { status } = await bo.report();
  expect(status.player).toBe(before.status.player);
  expect(distance(status.position, before.status.position)).toBeLessThan(0.05);
});

test('touch, on a phone', async ({ openPlayer }) => {
  const player = await openPlayer({ name: 'Ada', context: PHONE });
  const { page } = player;
  const devtools = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: { x: number; y: number }[]) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints });

  const stick = await centreOf(page, '.stick');
  await expectToWalkForward(player, async () => {
    await touch('touchStart', stick);
    await touch('touchMove', { x: stick.x, y: stick.y - 30 });
  });
  await touch('touchEnd');
  await expectToStop(player);

  const tapJump = (): Promise<void> => page.getByRole('button', { name: 'Jump' }).tap();
  await player.until('jumps', ({ status }) => !status.grounded, tapJump);

  await touch('touchStart', { x: 250, y: 300 });
  await touch('touchMove', { x: 150, y: 300 });
  await touch('touchEnd');
  await player.until('turns left', ({ look }) => look.yaw > 0.3);
  await Picture.of(page, 'phone');

  await test.step('with a thumb on the stick, a second finger takes a prompt and opens the satchel', async () => {
    await player.walkTo(1.6, 3);
    const thumb = { ...stick, id: 1 };
    await touch('touchStart', thumb);
    for (const label of ['Take lantern', 'Satchel']) {
      const finger = { ...(await centreOf(page, `button:has-text("${label}")`)), id: 2 };
      await touch('touchStart', thumb, finger);
      await touch('touchEnd', finger);
    }
    await expect(page.getByRole('button', { name: 'Carry lantern' })).toBeVisible();
    await touch('touchEnd');
    await page.keyboard.press('Escape');
  });

  await page.getByRole('button', { name: 'Menu' }).tap();
  await expect(page.getByText('Pinch')).toBeVisible();
  expect(await page.getByRole('dialog').evaluate((menu) => menu.scrollWidth - menu.clientWidth)).toBe(0);
  await page.getByRole('button', { name: 'Resume' }).tap();
  await expect(page.locator('.stick')).toBeVisible();
});

test('a gamepad walks, looks and works the menu', async ({ openPlayer }) => {
  const player = await openPlayer({ name: 'Ada' });
  const { page } = player;
  await expect(page.locator('.first-steps')).toContainText(/Walk.*Look.*Jump/);
  await Picture.of(page, 'first-steps');

  await expectToWalkForward(player, () => setPad(page, [0, -1, 0, 0]));
  await expect(page.locator('.first-steps')).toHaveCount(0);
  await setPad(page, [0.1, -0.1, 0, 0]);
  await expectToStop(player);
  await setPad(page, [0, 0, 1, 0]);
  await player.until('turns right', ({ look }) => look.yaw < -0.1);

  await pressPad(page, PAD.start);
  await expect(page.getByText('Left stick')).toBeVisible();
  await pressPad(page, PAD.down);
  await expect(page.getByRole('button', { name: 'People' })).toBeFocused();
  for (const button of [...Array(5).fill(PAD.down), PAD.a]) await pressPad(page, button);
  await expect(page.getByLabel('auto')).toBeChecked();
  await pressPad(page, PAD.b);
  await expect(page.getByRole('dialog')).toHaveCount(0);
});
