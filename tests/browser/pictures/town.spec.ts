// What a large place costs, in the counts that need no GPU. `./dw bench` has the times.

import { resolve } from 'node:path';
import { Meter } from '../../../bench/harness/meter.ts';
import { LOW_BUDGETS } from '../../../bench/town/budgets.ts';
import { makeKit } from '../../../bench/town/kit.ts';
import { townOf, writeTown } from '../../../bench/town/world.ts';
import type { FixedView } from '../../../web/bridge/messages.ts';
import { Creator, DESK, DRAWN_ATELIER_PATH } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { BUNDLED_WORLD } from '../support/paths.ts';
import type { Player, PlayReport } from '../support/player.ts';
import { Viewport } from '../support/viewport.ts';

const FROM_ABOVE: FixedView = { camera: { position: [0, 30, 24], focus: [0, 2, -16] } };
const MIB = 2 ** 20;

const kit = await makeKit();

function inTown(objects: number, lamps = 0): void {
  test.use({ world: ({ scratch }, use) => use(writeTown(scratch, townOf(kit, objects, lamps), kit)) });
}

/** Once no further cells come. */
async function reportOn(player: Player, name: string, view?: FixedView): Promise<PlayReport> {
  await player.until('all in sight has come', ({ status }) => !status.awaitsCells);
  expect((await player.picture(name, view)).distinctColors()).toBeGreaterThan(100);
  return player.report();
}

function expectWithinLow({ frame, status }: PlayReport): void {
  expect(frame.draws).toBeLessThanOrEqual(LOW_BUDGETS.draws);
  expect(frame.triangles).toBeLessThanOrEqual(LOW_BUDGETS.triangles);
  expect(frame.resources.bytes / MIB).toBeLessThanOrEqual(LOW_BUDGETS.gpuMib);
  expect(status.memoryBytes / MIB).toBeLessThanOrEqual(LOW_BUDGETS.engineMib);
}

test.describe('a town of 100,000 objects', () => {
  inTown(100_000);

  test('is playable after 3 MB, and keeps to the budgets of low, also alone, and of high', async ({
    openPlayer,
    server,
  }) => {
    using meter = await Meter.before(server.url);
    const phone = await meter.within(3_000_000, () => openPlayer({ name: 'Ada', origin: meter.url }));
    expectWithinLow(await reportOn(phone, 'town-low', FROM_ABOVE));
    await phone.page.close();

    const alone = await openPlayer({ name: 'Cy', query: { solo: '1', draw: 'never' } });
    const { status } = await alone.until('all in sight has come', (report) => !report.status.awaitsCells);
    expect(status.memoryBytes / MIB).toBeLessThanOrEqual(LOW_BUDGETS.engineMib);
    await alone.page.close();

    const desktop = await openPlayer({ name: 'Bo', query: { quality: 'high', backend: 'webgpu' } });
    const { frame } = await reportOn(desktop, 'town-high', FROM_ABOVE);
    expect(frame.triangles).toBeLessThanOrEqual(1_500_000);
    expect(frame.draws).toBeLessThanOrEqual(1200);
  });
});

test.describe('a town of 10,000 objects at night', () => {
  inTown(10_000, 900);

  test('has 32 lamps lit at low and 256 at high, and a moved house costs 10 kB', async ({ openPlayer, server }) => {
    const desktop = await openPlayer({ name: 'Bo', query: { quality: 'high' } });
    expect((await reportOn(desktop, 'lamps-high', FROM_ABOVE)).frame.lights).toBe(256);
    await desktop.page.close();

    using meter = await Meter.before(server.url);
    const phone = await openPlayer({ name: 'Ada', origin: meter.url });
    const { frame, status } = await reportOn(phone, 'lamps-low', FROM_ABOVE);
    expect(frame.lights).toBe(32);

    const earlier = meter.read().answers.length;
    const saved = await server.saveDraft(({ places }) => {
      const near = places[0].objects.find(({ position }) => String(position) === '3,0,-9');
      Object.assign(near, { position: [3, 1, -9] });
    });
    await server.authoring('development', 'POST', { baseRevision: saved.revision, baseHash: saved.hash });
    await phone.until('has the revision', (report) => report.status.revision > status.revision);
    const fetched = meter.read().answers.slice(earlier);
    expect(fetched, 'the manifest, a district and a cell').toHaveLength(3);
    expect(fetched.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(10_000);
  });

  test('is picked from, edited and put right in the atelier', async ({ openPage, server }) => {
    const ada = new Creator(await openPage(DRAWN_ATELIER_PATH, DESK), 'Ada');
    const view = new Viewport(ada.page);
    await ada.settle();
    await ada.page.getByLabel('Search objects').fill('o4560');
    await ada.page.keyboard.press('Enter');
    await ada.page.keyboard.press('Enter');
    await ada.inspects('o4560');
    await ada.type('Position Y', 20);
    await ada.settle();
    await ada.outline.press('Enter');
    await view.picture('town-atelier');
    await ada.page.keyboard.press('Escape');
    await expect(ada.outline.getByRole('treeitem', { selected: true })).toHaveCount(0);
    await view.click(await view.at(0.5, 0.5));
    await ada.inspects('o4560');

    // The kit is long, so its choices and its cards come as they are reached for.
    const model = ada.page.getByRole('combobox', { name: 'Model', exact: true });
    await model.focus();
    await model.selectOption({ label: 'tree-1' });
    const art = ada.page.getByRole('list', { name: 'Art' });
    await expect(async () => {
      await art.getByText('Drop models').scrollIntoViewIfNeeded();
      expect(await art.getByRole('button', { name: /^Model / }).count()).toBe(kit.length);
    }).toPass();
    const clickWithUndoAt = async (moment: string): Promise<void> => {
      await ada.settle();
      await ada.page.evaluate((type) => {
        const undo = new KeyboardEvent('keydown', { key: 'z', ctrlKey: true, bubbles: true });
        addEventListener(type, () => document.activeElement.dispatchEvent(undo), { capture: true, once: true });
      }, moment);
      await view.click(await view.at(0.5, 0.5));
      await ada.settle();
      await ada.inspects('o4560');
    };
    // Such a click does not meet the gizmo of a copy that has gone, nor miss what has come back.
    await ada.outline.press('Control+d');
    await ada.inspects('o4560-2');
    await clickWithUndoAt('pointerdown');
    await ada.type('Position Y', 60);
    await ada.outline.press('Escape');
    await ada.inspects('town');
    await clickWithUndoAt('pointerup');

    await ada.type('Scale X', 0);
    await expect(ada.page.getByText('o4560 › Scale').first()).toBeVisible();
    await ada.type('Scale X', 1);
    await ada.save(2);
    const { objects } = (await server.draft()).places[0];
    const { position, model: chosen } = objects.find(({ id }) => id === 'o4560');
    expect([objects.length, position[1], chosen]).toEqual([10_000, 20, 'tree-1']);
  });
});

for (const game of ['darkwind', 'dungeon', 'hangout', 'race', 'engine-zoo', 'starter']) {
  test.describe(() => {
    test.use({ world: resolve(BUNDLED_WORLD, `../../${game}/world.json`) });

    test(`${game} keeps to the budgets of low`, async ({ openPlayer }) => {
      expectWithinLow(await reportOn(await openPlayer({ name: 'Ada' }), `low-${game}`));
    });
  });
}
