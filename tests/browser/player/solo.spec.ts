// A journey whose room runs in the page's worker, and is saved in the browser.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, playPath, test } from '../support/fixtures.ts';
import { HAMLET, RELEASED_SOLO } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { distance, Player } from '../support/player.ts';
import { entryObjects, objectById, type World, writeEditedWorld } from '../support/world.ts';

const SOLO = { solo: '1' };

test('a journey outlasts a reload and every apply', async ({ openPage, server, scratch }) => {
  const sockets: string[] = [];
  const page = await openPage(playPath(), {
    prepare: async (page) => page.on('websocket', (socket) => sockets.push(socket.url())),
  });
  await page.getByLabel('Your name').fill('Ada');
  await page.getByLabel('Coat 3').click();
  await page.getByRole('link', { name: 'Play alone' }).click();
  const player = new Player(page);
  await player.arrive();
  const apply = async (edit: (world: World) => void): Promise<void> =>
    expect(await server.apply(writeEditedWorld(join(scratch, 'revised'), edit))).toMatchObject({ code: 0 });
  await expect(page.getByText('Playing alone')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Chat' })).toHaveCount(0);
  await player.takeYardLantern();
  await player.choose('Carry lantern');
  const before = (await player.until('carries it', ({ status }) => !!status.satchel[0]?.carried)).status;

  await test.step('a reload keeps the place and the lantern', async () => {
    await player.reload();
    const { status } = await player.rest();
    expect(status.satchel).toEqual(before.satchel);
    expect(distance(status.position, before.position)).toBeLessThan(0.05);
  });

  await test.step('in a world without the lantern it goes on without it', async () => {
    await apply((world) => Reflect.deleteProperty(objectById(world, 'lantern'), 'pickup'));
    await player.reload();
    expect((await player.rest()).status).toMatchObject({ documentHash: await server.liveHash(), satchel: [] });
  });

  await test.step('with the lantern back it migrates, to beside the rock that took its spot', async () => {
    await apply((world) => entryObjects(world).push({ id: 'rock', shape: 'box', position: before.position }));
    await player.reload();
    const { status } = await player.rest();
    expect(status).toMatchObject({ documentHash: await server.liveHash(), satchel: before.satchel });
    expect(distance(status.position, before.position)).toBeGreaterThan(0.7);
    expect(distance(status.position, before.position)).toBeLessThan(2);
  });

  await test.step('a new journey takes two separate clicks, and the old one can be had back', async () => {
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Begin a new journey' }).dblclick();
    await expect(page.getByText('Leave this journey behind?')).toBeVisible();
    await page.getByRole('button', { name: 'Resume' }).focus();
    await expect(page.getByLabel('Your name')).toHaveValue('Ada');
    await expect(page.getByLabel('Coat 3')).toBeChecked();
    await Picture.of(page, 'solo-menu');
    await player.beginAnew();
    expect((await player.report()).status.satchel).toEqual([]);
    await page.keyboard.press('Escape');
    await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'earlier journey' }).click()]);
    await player.arrive();
    expect((await player.report()).status.satchel).toEqual(before.satchel);
  });
  expect(sockets).toEqual([]);
});

test('full storage and a second tab each get a message', async ({ openPlayer, server }) => {
  let setQuota = async (_bytes?: number): Promise<unknown> => undefined;
  const first = await openPlayer({
    name: 'Ada',
    query: SOLO,
    prepare: async (page) => {
      const devtools = await page.context().newCDPSession(page);
      setQuota = (bytes) =>
        devtools.send('Storage.overrideQuotaForOrigin', { origin: server.url, ...(bytes && { quotaSize: bytes }) });
      await setQuota(1);
    },
  });
  const notices = first.page.getByRole('status');
  await first.takeYardLantern();
  await expect(notices).toContainText("This browser's storage is full");
  await Picture.of(first.page, 'solo-full');
  await setQuota();
  await first.choose('Carry lantern');
  await expect(notices).not.toContainText('storage');

  const second = new Player(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  await second.arrive();
  expect((await second.report()).status.satchel).toMatchObject([{ id: 'lantern', carried: true }]);
  await first.choose('Stow lantern');
  await expect(notices).toContainText('Your journey is open in another tab');
  await first.page.close();
  await second.reload();
  expect((await second.report()).status.satchel).toMatchObject([{ id: 'lantern', carried: true }]);
});

test.describe(() => {
  test.use({ world: HAMLET });

  test('with storage blocked, a prop is still carried and set down', async ({ openPlayer }) => {
    const block = 'IDBFactory.prototype.open = () => { throw new DOMException("Denied.", "SecurityError"); };';
    const prepare = (page: Page): Promise<unknown> =>
      page.context().route('**/worker-*.js', async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, body: block + (await response.text()) });
      });
    const player = await openPlayer({ name: 'Ada', query: SOLO, prepare });
    await expect(player.page.getByRole('status')).toContainText('This browser blocks storage');
    await player.walkTo(2.6, -1);
    await player.act('Pick up crate');
    await player.act('Set down crate');
    const { status } = await player.until('has set it down', ({ status }) => status.prompt === 'Pick up crate');
    expect(status.otherPrompt).toBeNull();
  });

  test("a name must be visible, and the log keeps the world's words", async ({ openPage }) => {
    const page = await openPage(playPath(SOLO));
    await page.getByLabel('Your name').fill('\u200b\u3164');
    await expect(page.getByText('A name needs a character that can be seen.')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Enter' })).toBeDisabled();
    const player = new Player(page);
    await player.introduce('Ada');
    await player.arrive();
    await player.walkTo(-4.4, 3);
    await player.act('Greet the miller');
    await page.getByRole('button', { name: 'Leave' }).click();
    await page.getByRole('button', { name: 'Log' }).click();
    await expect(page.getByRole('log')).toContainText('<i>Miller</i>: Good evening');
    await Picture.of(page, 'solo-log');
  });

  test('a trial run begins where its link says, and saves nothing', async ({ openPage, server }) => {
    const trial = { ...SOLO, place: 'cellar', at: '3,0,-2', yaw: '90' };
    const page = await openPage(playPath(trial));
    const player = new Player(page);
    await player.arrive();
    const { status, look } = await player.rest();
    expect(status).toMatchObject({ place: 'cellar', position: [3, expect.closeTo(0.76, 1), -2] });
    expect(look.yaw).toBeCloseTo(Math.PI / 2, 1);
    expect(await page.evaluate(async () => [await indexedDB.databases(), localStorage.length])).toEqual([[], 0]);

    for (const [change, message] of [
      [{ place: '<b>loft' }, 'no place "<b>loft"'],
      [{ at: '3,,-2' }, 'needs at=x,y,z'],
      [{ at: '1,2,3,4' }, 'needs at=x,y,z'],
      [{ yaw: '1e99' }, 'needs at=x,y,z'],
    ] as const) {
      await page.goto(server.url + playPath({ ...trial, ...change }));
      await expect(page.getByRole('alert')).toContainText(message);
    }
  });
});

/** As the released engine laid its database out. */
function plantSave(bytes: number[]): Promise<unknown> {
  const request = indexedDB.open('darkwind-solo', 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore('journeys').put({ save: new Uint8Array(bytes), owner: 0.5 }, 'development');
  return new Promise((planted) => request.addEventListener('success', () => planted(request.result.close())));
}

test.describe(() => {
  test.use({ world: RELEASED_SOLO.world });

  test('a save of format 1 opens', async ({ openPlayer, server }) => {
    const prepare = async (page: Page): Promise<void> => {
      await page.goto(`${server.url}/healthz`);
      await page.evaluate(plantSave, [...readFileSync(RELEASED_SOLO.save)]);
    };
    const { status } = await (await openPlayer({ name: 'Ada', query: SOLO, prepare })).rest();
    expect(status).toMatchObject({ satchel: [{ id: 'key' }], prompt: 'Listen to it tick' });
  });
});
