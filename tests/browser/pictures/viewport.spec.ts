import { join } from 'node:path';
import { Creator, DESK, DRAWN_ATELIER_PATH } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { STUDIO } from '../support/paths.ts';
import { hasHue } from '../support/pixels.ts';
import { type Point, Viewport } from '../support/viewport.ts';
import { entryObjects, writeEditedWorld } from '../support/world.ts';

const [CRATE, BARREL, OUTLINE] = [hasHue(300), hasHue(180), hasHue(30)];
const [X_HANDLE, Y_HANDLE] = [hasHue(0), hasHue(115)];
const RIGHT: Point = { x: 1, y: 0 };
const UP: Point = { x: 0, y: -1 };
const DOWN: Point = { x: 0, y: 1 };

test.use({ world: STUDIO });

async function vectorOf(creator: Creator, field: string): Promise<number[]> {
  return Promise.all([...'XYZ'].map(async (axis) => Number(await creator.field(`${field} ${axis}`).inputValue())));
}

/** The inspector's numbers, once `act` has changed them. */
async function after(creator: Creator, field: string, act: () => Promise<unknown>): Promise<number[]> {
  const before = await vectorOf(creator, field);
  await act();
  await expect.poll(() => vectorOf(creator, field)).not.toEqual(before);
  return vectorOf(creator, field);
}

async function expectSelected(creator: Creator, ...ids: string[]): Promise<void> {
  const rows = creator.outline.getByRole('treeitem', { selected: true });
  await expect(rows).toHaveCount(ids.length);
  for (const id of ids) await expect(creator.row(id)).toHaveAttribute('aria-selected', 'true');
}

test('the mouse picks, and drags each gizmo with and without snapping', async ({ openPage }) => {
  const creator = new Creator(await openPage(DRAWN_ATELIER_PATH.replace('webgl2', 'webgpu'), DESK), 'Ada');
  const { page } = creator;
  const view = new Viewport(page);
  const pullX = async (pixels: number, held?: () => Promise<unknown>): Promise<void> =>
    view.drag(await view.tipOf(X_HANDLE, RIGHT), { x: pixels, y: 0 }, held);

  const start = await view.middleOf(CRATE, 'viewport');
  await view.click(start);
  await creator.inspects('crate');
  expect(await view.area(OUTLINE, 'viewport-move')).toBeGreaterThan(100);

  await test.step('the object follows a drag, and Escape puts it back', async () => {
    await pullX(90, async () => {
      await expect.poll(async () => (await view.middleOf(CRATE, 'viewport-drag')).x).toBeGreaterThan(start.x + 40);
      await page.keyboard.press('Escape');
    });
    expect((await view.middleOf(CRATE)).x).toBeLessThan(start.x + 10);
    await expect(creator.draft).toContainText('Saved');
  });

  await test.step('a move lands on the grid along its own axis only, unless Shift is held', async () => {
    const [x = 0, ...rest] = await after(creator, 'Position', () => pullX(60));
    expect([x > 198, (x * 4) % 1 === 0, ...rest]).toEqual([true, true, 0.6, 202.03]);
    await page.keyboard.down('Shift');
    const [free = 0] = await after(creator, 'Position', () => pullX(-5));
    expect(x - free).toBeGreaterThan(0.02);
    expect(x - free).toBeLessThan(0.24);
    await page.keyboard.up('Shift');
  });

  await test.step('turning and scaling go by steps', async () => {
    await page.keyboard.press('e');
    const ring = await view.tipOf(Y_HANDLE, DOWN, 'viewport-rotate');
    const [pitch, yaw = 0, roll] = await after(creator, 'Rotation', () => view.drag(ring, { x: 55, y: -8 }));
    expect([pitch, yaw % 15, roll, yaw > 0 && yaw < 60]).toEqual([0, 0, 0, true]);

    await page.keyboard.press('r');
    const handle = await view.tipOf(Y_HANDLE, UP, 'viewport-scale');
    const [width, height = 0, depth] = await after(creator, 'Scale', () => view.drag(handle, { x: 0, y: -40 }));
    expect([width, height > 1, Number(height.toFixed(1)), depth]).toEqual([1, true, height, 1]);
  });

  await test.step('Shift adds to the selection, which moves as one and is undone as one', async () => {
    await page.keyboard.press('w');
    const barrel = await view.middleOf(BARREL);
    await page.keyboard.down('Shift');
    await view.click(barrel);
    await page.keyboard.up('Shift');
    await expectSelected(creator, 'barrel', 'crate');
    const crate = await view.middleOf(CRATE);
    await view.drag(await view.tipOf(Y_HANDLE, UP), { x: 0, y: -40 });
    await expect.poll(async () => (await view.middleOf(BARREL, 'viewport-both')).y).toBeLessThan(barrel.y - 15);
    expect((await view.middleOf(CRATE)).y).toBeLessThan(crate.y - 15);
    await page.keyboard.press('Control+z');
    await expect.poll(async () => (await view.middleOf(BARREL)).y).toBeGreaterThan(barrel.y - 5);
    expect((await view.middleOf(CRATE)).y).toBeGreaterThan(crate.y - 5);
  });

  await test.step('under a fault there are no handles, and after a reload the last save is in view', async () => {
    await creator.select('crate');
    await creator.type('Scale X', 0);
    await expect(creator.button('Go to the error')).toBeVisible();
    expect(await view.area(Y_HANDLE)).toBe(0);
    await page.reload();
    await expect(creator.button('Go to the error')).toBeVisible();
    await view.middleOf(CRATE, 'viewport-fault');
    await page.keyboard.press('Control+z');
    await expect(creator.button('Go to the error')).toHaveCount(0);
  });

  await test.step('a click on the sky selects nothing, and a rectangle all but the ground', async () => {
    await view.click(await view.at(0.02, 0.02));
    await expectSelected(creator);
    await page.keyboard.press('q');
    const [from, to] = [await view.at(0.02, 0.02), await view.at(0.98, 0.8)];
    await view.drag(from, { x: to.x - from.x, y: to.y - from.y });
    await expectSelected(creator, 'barrel', 'crate', 'gate', 'lamp');
  });
});

test('the camera focuses, orbits, pans, zooms and flies', async ({ openPage }) => {
  const creator = new Creator(await openPage(DRAWN_ATELIER_PATH, DESK), 'Ada');
  const { page } = creator;
  const view = new Viewport(page);
  await view.click(await view.middleOf(BARREL));
  await creator.inspects('barrel');
  const [middle, aside] = [await view.at(0.5, 0.5), await view.at(0.1, 0.9)];
  const offMiddle = async (): Promise<number> => {
    const { x, y } = await view.middleOf(BARREL);
    return Math.hypot(x - middle.x, y - middle.y);
  };

  const far = await view.area(BARREL);
  await page.keyboard.press('f');
  await expect.poll(() => view.area(BARREL, 'viewport-focus')).toBeGreaterThan(8 * far);
  await page.keyboard.press('Escape');
  expect(await offMiddle()).toBeLessThan(15);

  const near = await view.area(BARREL);
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.wheel(0, 500);
  await page.mouse.wheel(0, 400);
  await expect.poll(() => view.area(BARREL)).toBeLessThan(near / 4);

  const crate = await view.middleOf(CRATE);
  await view.drag(aside, { x: -50, y: 0 });
  expect(Math.abs((await view.middleOf(CRATE)).y - crate.y), 'the crate swings round the barrel').toBeGreaterThan(10);
  expect(await offMiddle()).toBeLessThan(15);

  await view.drag(middle, { x: 60, y: 0 }, undefined, 'middle');
  expect(await offMiddle()).toBeGreaterThan(45);

  // With the right button held, the keys fly the camera and are no shortcuts.
  const before = await view.area(BARREL);
  await page.mouse.down({ button: 'right' });
  await expect(async () => {
    await page.keyboard.press('KeyS', { delay: 200 });
    expect(await view.area(BARREL)).toBeLessThan(before * 0.7);
  }).toPass({ timeout: 90_000 });
  await page.keyboard.press('KeyQ');
  await page.mouse.up({ button: 'right' });
  await expect(creator.button('Move')).toHaveAttribute('aria-pressed', 'true');
});

test('overlays, a fault at its field, and a player who walks by', async ({ openPage, openPlayer }) => {
  const creator = new Creator(await openPage(DRAWN_ATELIER_PATH, DESK), 'Ada');
  const view = new Viewport(creator.page);
  await view.middleOf(CRATE);
  const toggle = async (overlay: string): Promise<void> => {
    await creator.button('Overlays').click();
    await creator.page.getByRole('menuitemcheckbox', { name: overlay }).click();
  };
  await toggle('Routes');
  const bare = await view.picture();
  for (const overlay of ['Collision', 'Reach', 'Routes']) {
    await toggle(overlay);
    const picture = await view.picture(`viewport-${overlay.toLowerCase()}`);
    expect(picture.differenceFrom(bare), overlay).toBeGreaterThan(0.001);
    await toggle(overlay);
  }
  expect((await view.picture()).differenceFrom(bare)).toBe(0);

  await creator.select('crate');
  await creator.type('Position X', 99_999);
  await expect(creator.page.getByRole('alert').first()).toContainText('crate › Position X: expected a number from');
  expect(await view.area(CRATE, 'viewport-fault'), 'the last good world stays').toBeGreaterThan(200);
  await creator.button('Undo').click();
  await creator.page.keyboard.press('Escape');

  const COAT = hasHue(8);
  await expect.poll(() => view.area(COAT)).toBe(0);
  const player = await openPlayer({ name: 'Grace', query: { draw: 'never' } });
  const arrival = await view.middleOf(COAT, 'viewport-player');
  await player.walkTo(203, 202);
  await expect.poll(async () => (await view.middleOf(COAT)).x).toBeGreaterThan(arrival.x + 25);
  await player.page.close();
  await expect.poll(() => view.area(COAT)).toBe(0);
});

test.describe('among 10,000 objects', () => {
  test.use({
    world: ({ scratch }, use) => {
      const pebble = (n: number) => ({
        id: `pebble-${n}`,
        shape: 'box',
        position: [(n % 100) * 0.6 + 170, 0.1, Math.floor(n / 100) * 0.6 + 143],
        scale: 0.15,
      });
      const pebbles = Array.from({ length: 10_000 }, (_, n) => pebble(n)).slice(5);
      return use(writeEditedWorld(join(scratch, 'game'), (world) => entryObjects(world).push(...pebbles), STUDIO));
    },
  });

  test('one is picked and dragged', async ({ openPage }) => {
    const creator = new Creator(await openPage(DRAWN_ATELIER_PATH, DESK), 'Ada');
    const view = new Viewport(creator.page);
    const start = await view.middleOf(CRATE);
    await view.click(start);
    await creator.inspects('crate');
    const tip = await view.tipOf(Y_HANDLE, UP);
    const [, height] = await after(creator, 'Position', () => view.drag(tip, { x: 0, y: -40 }));
    expect(height).toBeGreaterThan(1);
    // From this far off, the gizmo hides it.
    await creator.page.keyboard.press('Escape');
    await expectSelected(creator);
    expect((await view.middleOf(CRATE, 'viewport-10000')).y).toBeLessThan(start.y - 20);
  });
});
