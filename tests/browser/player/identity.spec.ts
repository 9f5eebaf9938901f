// What a browser keeps of its player outlasts other sites at the same address, and a cleared storage.

import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, PHONE, playPath, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import type { Player } from '../support/player.ts';
import type { Server } from '../support/server.ts';

const openSession = async (server: Server): Promise<{ token: string; player: number }> =>
  (await fetch(`${server.url}/api/development/session`, { method: 'POST' })).json();

const playsAs = (player: Player, id: number): Promise<unknown> =>
  player.until(`plays as ${id}`, ({ status }) => status.phase === 'playing' && status.player === id);

test('a traveler returns after another site has been served at its address, and after storage is cleared', async ({
  openPlayer,
  server,
  scratch,
}) => {
  await openSession(server);
  const { token } = await openSession(server);
  const asked: unknown[] = [];
  const player = await openPlayer({
    name: 'Ada',
    prepare: async (page) => {
      await page.exposeFunction('askedToPersist', () => asked.push(true));
      await page.addInitScript('navigator.storage.persist = async () => askedToPersist()');
      // As the released page kept it.
      await page.goto(`${server.url}/healthz`);
      await page.evaluate((kept) => localStorage.setItem('darkwind.1.token.development', JSON.stringify(kept)), token);
    },
  });
  const { page } = player;
  await playsAs(player, 2);
  expect(asked).toHaveLength(1);
  await page.evaluate(() => localStorage.removeItem('darkwind.1.token.development'));

  await test.step('folder B, and then A again, under the open page and without the cookie', async () => {
    await server.kill();
    renameSync(join(scratch, 'data'), join(scratch, 'a'));
    await server.start();
    await playsAs(player, 1);
    await player.reload();
    await server.kill();
    await page.context().clearCookies();
    renameSync(join(scratch, 'data'), join(scratch, 'b'));
    renameSync(join(scratch, 'a'), join(scratch, 'data'));
    await server.start();
    await playsAs(player, 2);
  });

  await test.step('the cookie alone brings the traveler back, even into a locked room', async () => {
    await server.authoring('rooms/development', 'PATCH', { locked: true });
    expect(await page.evaluate(() => document.cookie)).toBe('');
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await player.introduce('Ada');
    await player.arrive();
    await playsAs(player, 2);
  });
});

test('a solo journey is kept for each site, and goes to another browser in a file', async ({
  openPlayer,
  server,
  scratch,
}) => {
  const query = { solo: '1' };
  const satchelOf = async (player: Player): Promise<string[]> =>
    (await player.report()).status.satchel.map(({ id }) => id);
  const ada = await openPlayer({ name: 'Ada', query });
  await ada.takeYardLantern();
  await ada.page.keyboard.press('Escape');
  const download = ada.page.waitForEvent('download');
  await ada.page.getByRole('button', { name: 'Export journey' }).click();
  const exported = join(scratch, (await download).suggestedFilename());
  await (await download).saveAs(exported);
  await ada.page.goto('about:blank');

  const phone = await openPlayer({ name: 'Ada', query, context: PHONE });
  const choose = async (file: string): Promise<void> => {
    await phone.page.getByRole('button', { name: 'Menu' }).tap();
    await phone.page.getByRole('button', { name: 'Import journey…' }).scrollIntoViewIfNeeded();
    const chooser = phone.page.waitForEvent('filechooser');
    await phone.page.getByRole('button', { name: 'Import journey…' }).tap();
    await Promise.all([phone.page.waitForEvent('load'), (await chooser).setFiles(file)]);
  };
  await choose(exported);
  await phone.arrive();
  expect(await satchelOf(phone)).toEqual(['lantern']);

  await test.step('a file that does not open costs nothing', async () => {
    const torn = join(scratch, 'torn.journey');
    writeFileSync(torn, readFileSync(exported).subarray(0, 100));
    await choose(torn);
    await expect(phone.page.getByRole('alert')).toContainText(/That journey cannot be opened.*is as it was/);
    await Picture.of(phone.page, 'phone-import-refused');
    await phone.page.getByRole('button', { name: 'Back to your journey' }).tap();
    await phone.arrive();
    expect(await satchelOf(phone)).toEqual(['lantern']);
  });

  await test.step('nor does one that opens: the journey that it replaced comes back, and then it does', async () => {
    for (const satchel of [[], ['lantern']]) {
      await phone.page.getByRole('button', { name: 'Menu' }).tap();
      const back = phone.page.getByRole('button', { name: 'Return to the earlier journey' });
      await phone.page.getByRole('button', { name: 'Begin a new journey' }).scrollIntoViewIfNeeded();
      await Picture.of(phone.page, 'phone-solo-menu');
      await Promise.all([phone.page.waitForEvent('load'), back.tap()]);
      await phone.arrive();
      expect(await satchelOf(phone)).toEqual(satchel);
    }
    await phone.page.close();
  });

  await test.step('another site at this address has a journey of its own', async () => {
    await server.kill();
    renameSync(join(scratch, 'data'), join(scratch, 'a'));
    await server.start();
    await ada.page.goto(server.url + playPath(query));
    await ada.arrive();
    expect(await satchelOf(ada)).toEqual([]);
    await server.kill();
    renameSync(join(scratch, 'data'), join(scratch, 'b'));
    renameSync(join(scratch, 'a'), join(scratch, 'data'));
    await server.start();
    await ada.reload();
    expect(await satchelOf(ada)).toEqual(['lantern']);
  });
});
