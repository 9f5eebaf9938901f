// The game inside another site's page.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Frame, Page } from '@playwright/test';
import { logIn, press } from '../support/account.ts';
import { INSECURE_HOST } from '../support/chromium.ts';
import { test as base, expect, playPath } from '../support/fixtures.ts';
import { Provider } from '../support/provider.ts';

const test = base.extend<{ listed: string }>({
  /** The origin of another site, which frames the game's path that it is asked for. It allows the frame nothing. */
  listed: async ({ server }, use) => {
    const provider = await Provider.start();
    const host = createServer(({ url }, response) => {
      const frame = `<iframe src="${server.url}${url}" width="600" height="480"></iframe>`;
      response
        .setHeader('Content-Type', 'text/html')
        .end(`<!doctype html><input aria-label="Search" autofocus>${frame}`);
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://localhost:${(host.address() as AddressInfo).port}`;
    await server.kill();
    await server.start('--embed-origins', origin, ...provider.flags);
    await use(origin);
    host.close().closeAllConnections();
    await provider.stop();
  },
});

const context = { viewport: { width: 640, height: 540 } };

/** As browsers do that block third-party storage along with the cookies. */
function blockStorageInFrames(): void {
  const get = (): never => {
    throw new DOMException('Access is denied.', 'SecurityError');
  };
  if (window.top === window.self) return;
  for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
}

function frameOf(page: Page): Frame {
  const [frame] = page.mainFrame().childFrames();
  if (!frame) throw new Error('The page has no frame.');
  return frame;
}

async function playerIn(frame: Frame): Promise<number | undefined> {
  await expect(frame.getByRole('button', { name: 'Menu' })).toBeVisible();
  return frame.evaluate(() => window.darkwind.report().status?.player);
}

async function navigating(page: Page, action: () => Promise<unknown>): Promise<void> {
  const frame = frameOf(page);
  await frame.evaluate(() => Object.assign(window, { isOld: true }));
  await action();
  await frame.waitForFunction(() => !('isOld' in window));
}

test('a listed site frames the game, which needs neither cookies nor storage there', async ({ openPage, listed }) => {
  const page = await openPage(playPath({ development: '0' }), {
    origin: listed,
    context,
    prepare: (page) => page.addInitScript(blockStorageInFrames),
  });
  const frame = frameOf(page);
  await expect(frame.getByLabel('Your name')).toBeVisible();
  await expect(page.getByLabel('Search')).toBeFocused();
  await frame.getByLabel('Your name').fill('Ada');
  await press(frame, 'Enter');
  const id = await playerIn(frame);
  await navigating(page, () => frame.evaluate(() => void setTimeout(() => location.reload())));
  expect(await playerIn(frame)).toBe(id);
  expect(await page.context().cookies()).toEqual([]);

  await test.step('keys reach it once it has been clicked', async () => {
    await page.getByLabel('Search').click();
    await expect(frame.getByText('Click to play')).toBeVisible();
    await frame.locator('#stage').click({ position: { x: 300, y: 300 }, button: 'middle' });
    await expect(frame.getByText('Click to play')).toBeHidden();
    await page.keyboard.press('KeyI');
    await expect(frame.getByRole('dialog', { name: 'Satchel' })).toBeVisible();
    await page.keyboard.press('Escape');
  });

  const choose = async (button: string): Promise<void> => {
    await frame.getByRole('button', { name: 'Menu' }).click();
    await press(frame, button);
  };
  await choose('Invite a friend');
  await expect(frame.getByText('The link is copied.')).toBeVisible();
  await press(frame, 'Resume');

  await test.step('the provider opens in a window of its own', async () => {
    await choose('Keep my progress');
    const [popup] = await Promise.all([page.waitForEvent('popup'), press(frame, 'Continue with Lantern ID')]);
    await Promise.all([popup.waitForEvent('close'), logIn(popup, 'ada')]);
    await expect(frame.getByText(/signed in as Ada#\d+/)).toBeVisible();
  });

  await test.step('a link within the game keeps the account, and one to the site opens outside', async () => {
    for (const name of ['Play alone', 'Play with others']) {
      await frame.getByRole('button', { name: 'Menu' }).click();
      await navigating(page, () => frame.getByRole('link', { name }).click());
    }
    expect(await playerIn(frame)).toBe(id);
    await frame.getByRole('button', { name: 'Menu' }).click();
    await expect(frame.getByRole('button', { name: /^Account: Ada#/ })).toBeVisible();
    const opened = page.context().waitForEvent('page');
    await frame.getByRole('link', { name: 'All worlds' }).click();
    await expect((await opened).getByRole('heading', { name: 'Worlds' })).toBeVisible();
  });
});

test("no other site frames the game, and none the atelier or the moderators' page", async ({ openPage, listed }) => {
  const page = await openPage('/healthz', { expectedErrors: /frame-ancestors/ });
  const unlisted = listed.replace('localhost', INSECURE_HOST);
  for (const address of [`${unlisted}/`, `${listed}/editor.html`, `${listed}/moderate.html`]) {
    const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-ancestors'));
    await page.goto(address);
    await refusal;
    await expect(frameOf(page).locator('#interface')).toHaveCount(0);
  }
});
