import type { Page } from '@playwright/test';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { STARTER_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { entryObjects } from '../support/world.ts';

test.use({ world: STARTER_WORLD, serve: { flags: [] } });

/** Waits for the browser to hold an unsaved change of this object, as it does a moment after the edit. */
async function keptByBrowser(page: Page, id: string): Promise<void> {
  const read = (): Promise<string[]> =>
    new Promise((resolve) => {
      const opening = indexedDB.open('darkwind.1.atelier');
      opening.onsuccess = () => {
        const all = opening.result.transaction('desks').objectStore('desks').getAll();
        all.onsuccess = () =>
          resolve(all.result.flatMap(({ unsaved }) => unsaved.map((change: { id: string }) => change.id)));
      };
    });
  await expect.poll(() => page.evaluate(read)).toContain(id);
}

test('two creators merge and settle clashes, and work outlasts a reload, a restart and a closed tab', async ({
  openPage,
  server,
}) => {
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const bo = new Creator(await openPage(ATELIER_PATH, DESK), 'Bo');

  await test.step('edits to different objects merge, even if both are called “box”', async () => {
    await bo.add('Box', 'box');
    await bo.type('Scale Y', 3);
    await ada.add('Box', 'box');
    await ada.save(2, 'A box');
    await expect(bo.page.getByRole('log')).toContainText('Ada saved revision 2: “A box”');
    await bo.inspects('box-2');
    await bo.save(3);
    await ada.select('box-2');
    await expect(ada.field('Scale Y')).toHaveValue('3');
  });

  await test.step('a clash shows both values, and waits for a choice', async () => {
    await bo.type('Position X', 7);
    await ada.type('Position X', -5);
    await ada.save(4);
    await expect(bo.page.getByRole('alert')).toContainText('What Ada saved clashes with your changes.');
    await bo.startSaving();
    await expect(bo.dialog.getByRole('group')).toContainText(/box-2 › Position.*Keep mine7, .*Keep theirs-5, /);
    await Picture.of(bo.page, 'atelier-clash');
    await bo.dialog.getByLabel('Keep theirs').check();
    await bo.button('Use these choices').click();
    await expect(bo.field('Position X')).toHaveValue('-5');
    await expect(bo.draft).toHaveText('Saved as revision 4');
  });

  await test.step('redo outlasts a reload and a restart, and asks before it overwrites', async () => {
    await ada.page.keyboard.press('Control+z');
    await ada.save(5);
    await expect(bo.draft).toHaveText('Saved as revision 5');
    await bo.type('Position X', 9);
    await bo.save(6);
    await server.kill();
    await expect(bo.page.getByRole('alert')).toContainText('The server could not be reached.');
    await bo.page.close();
    await server.start();
    await ada.page.reload();
    await ada.button('Redo').click();
    await expect(ada.dialog.getByRole('group')).toContainText(/Redo it-5, .*Keep theirs9, /);
    await ada.dialog.getByLabel('Redo it').check();
    await ada.button('Use these choices').click();
    await expect(ada.field('Position X')).toHaveValue('-5');
  });

  const openTab = async (): Promise<Creator> => {
    const tab = new Creator(await ada.page.context().newPage(), 'Ada');
    await tab.page.goto(server.url + ATELIER_PATH);
    return tab;
  };

  await test.step('two tabs keep their work apart, and a closed one hands its own to the next', async () => {
    await keptByBrowser(ada.page, 'box-2');
    const second = await openTab();
    await expect(second.draft).toHaveText('Saved as revision 6');
    await second.add('Cone', 'cone');
    await keptByBrowser(second.page, 'cone');
    await second.page.close();
    await ada.page.reload();
    await ada.select('box-2');
    await expect(ada.field('Position X')).toHaveValue('-5');
    await expect(ada.row('cone')).toHaveCount(0);

    const third = await openTab();
    await expect(third.row('cone')).toBeVisible();
    await third.button('Undo').click();
    await expect(third.draft).toHaveText('Saved as revision 6');
  });
});

test('10,000 objects are edited through a few rows, and full storage is reported', async ({ openPage, server }) => {
  const markers = Array.from({ length: 9999 }, (_, i) => ({
    id: `marker-${i}`,
    position: [i % 100, 0, Math.floor(i / 100)],
  }));
  const { revision } = await server.saveDraft((world) => entryObjects(world).push(...markers));
  const fillStorage = (): void => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  };
  const ada = new Creator(
    await openPage(ATELIER_PATH, { ...DESK, prepare: (page) => page.addInitScript(fillStorage) }),
    'Ada',
  );
  const { keyboard } = ada.page;
  const outliner = ada.page.getByRole('region', { name: 'Outliner' });
  const rows = ada.outline.getByRole('treeitem');

  await test.step('the keyboard reaches the end, and a search finds one', async () => {
    await expect(outliner).toContainText('10,000');
    await ada.select('ground');
    await keyboard.press('End');
    await expect(ada.row('marker-9998')).toBeInViewport();
    expect(await rows.count()).toBeLessThan(40);
    await ada.page.getByLabel('Search objects').fill('marker-777');
    await expect(rows).toHaveCount(11);
  });

  await test.step('several are edited at once, grouped, moved between parents and renamed', async () => {
    await ada.select('marker-777', 'marker-7770');
    await ada.type('Position Y', 2);
    await expect(ada.page.getByRole('alert')).toContainText("This browser's storage is full");
    await keyboard.press('Control+g');
    await ada.inspects('group');
    await keyboard.press('F2');
    await keyboard.type('pair\n');
    await ada.row('marker-7771').dragTo(ada.row('marker-777'));
    await expect(ada.draft).toHaveText('4 unsaved changes');
    await ada.select('marker-7771');
    await expect(ada.field('Parent')).toHaveValue('marker-777');
    await expect(ada.field('Position Y')).toHaveValue('-2');
    await ada.select('marker-777');
    await expect(ada.field('Parent')).toHaveValue('pair');
  });

  await test.step('a group is duplicated, cut, pasted and let go', async () => {
    await ada.page.getByLabel('Search objects').fill('pair');
    await ada.select('pair');
    await keyboard.press('Control+d');
    await ada.inspects('pair-2');
    await expect(outliner).toContainText('10,005');
    await keyboard.press('Control+x');
    await expect(outliner).toContainText('10,001');
    await keyboard.press('Control+v');
    await ada.inspects('pair-2');
    await keyboard.press('Control+Shift+g');
    await ada.inspects('2 objects');
    await expect(outliner).toContainText('10,004');
    await expect(ada.field('Position Y')).toHaveValue('2');
    await ada.select('pair');
  });

  await test.step("the validator's error is shown at its field, with a way there", async () => {
    await ada.choose('Add component', 'Light');
    await ada.type(['Light', 'Range'], -1);
    await keyboard.press('Escape');
    await ada.inspects('meadow');
    await ada.button('Go to the error').click();
    await expect(ada.field('Light', 'Range')).toBeFocused();
    await expect(ada.section('Light')).toContainText(/0\.01.*1,?000/);
    await Picture.of(ada.page, 'atelier-error');
    await ada.type(['Light', 'Range'], 5);
    await expect(ada.button('Go to the error')).toHaveCount(0);
    await ada.save(revision + 1);
  });
});

test("two windows of one browser wait for saves side by side, and a proxy's answer is explained", async ({
  openPage,
  lossyProxy: proxy,
}) => {
  const first = new Creator(await openPage(ATELIER_PATH, { ...DESK, origin: proxy.url }), 'Ada');
  const second = await first.page.context().newPage();
  await second.goto(proxy.url + ATELIER_PATH);
  await expect.poll(() => proxy.unanswered.filter((path) => path.endsWith('draft/head?after=1'))).toHaveLength(2);

  await second.route('**/api/authoring/**', (route) => route.fulfill({ status: 502, body: '<h1>Bad gateway</h1>' }));
  await second.reload();
  await expect(second.getByText(/with status 502\. It cannot reach Darkwind/)).toBeVisible();
});
