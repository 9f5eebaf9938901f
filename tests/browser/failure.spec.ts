// Whatever goes wrong, the player reads what and can try again.

import type { Page } from '@playwright/test';
import { expect, type PageOptions, playPath, test } from './support/fixtures.ts';
import { Picture } from './support/pixels.ts';
import { Player } from './support/player.ts';

const QUICK = { backend: 'webgl2', fps: '1' };
const CLOSE_CODE = { violation: 1008, wrongBuild: 4002 };

async function expectFailure(page: Page, message: RegExp): Promise<void> {
  await expect(page.getByRole('alert')).toContainText(message);
  await expect(page.getByRole('button', { name: 'Try again' })).toBeVisible();
}

function blocking(pattern: string): PageOptions {
  return {
    prepare: (page) => page.context().route(pattern, (route) => route.abort()),
    expectedErrors: /wasm|fetch|ArrayBuffer instantiation/i,
  };
}

test('a browser or a download that lets the page down gets a message', async ({ openPage }) => {
  await test.step('no JavaScript', async () => {
    const page = await openPage('/', { context: { javaScriptEnabled: false } });
    await expect(page.getByRole('heading', { name: 'This game needs JavaScript' })).toBeVisible();
  });

  await test.step('the script does not load', async () => {
    const page = await openPage('/', blocking('**/*.js'));
    await expect(page.locator('#unstarted .card')).toHaveCSS('opacity', '1');
    await expect(page.getByText('could not be downloaded')).toBeVisible();
    await page.context().unrouteAll();
    await page.getByRole('link', { name: 'Try again' }).click();
    await expect(page.getByLabel('Your name')).toBeFocused();
  });

  await test.step('no WebAssembly', async () => {
    const page = await openPage('/', { prepare: (page) => page.addInitScript('delete globalThis.WebAssembly') });
    await expectFailure(page, /needs WebAssembly with SIMD/);
  });

  for (const [pattern, message] of [
    ['**/*.wasm', /The engine could not be downloaded or started/],
    ['**/open-view-*.js', /The game could not be loaded/],
  ] as const) {
    await test.step(`${pattern} does not load`, async () => {
      const page = await openPage(playPath(QUICK), blocking(pattern));
      await new Player(page).introduce('Ada');
      await expectFailure(page, message);
    });
  }

  await test.step('no graphics', async () => {
    const removeGraphics = (): void => {
      Reflect.deleteProperty(Navigator.prototype, 'gpu');
      HTMLCanvasElement.prototype.getContext = () => null;
    };
    const page = await openPage(playPath({ placement: 'page' }), {
      prepare: (page) => page.addInitScript(removeGraphics),
    });
    await new Player(page).introduce('Ada');
    await expectFailure(page, /cannot be drawn.*neither WebGPU nor WebGL 2/);
    await Picture.of(page, 'no-graphics');
  });
});

test('blocked storage gets a message, and a reload still keeps the traveler', async ({ openPlayer }) => {
  const blockStorage = (): void => {
    Object.defineProperty(window, 'localStorage', {
      get: () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  };
  const player = await openPlayer({ name: 'Ada', query: QUICK, prepare: (page) => page.addInitScript(blockStorage) });
  const before = await player.report();
  await player.page.reload();
  await expect(player.page.getByText('This browser is not saving anything')).toBeVisible();
  await player.arrive();
  expect((await player.report()).status.player).toBe(before.status.player);
});

test('a page of another build reloads once, and never loops', async ({ openPlayer, lossyProxy: proxy }) => {
  const player = await openPlayer({ name: 'Ada', origin: proxy.url, query: QUICK });
  let loads = 0;
  player.page.on('load', () => loads++);

  proxy.closeSockets(CLOSE_CODE.wrongBuild, { andLaterOnes: true });
  await expectFailure(player.page, /This page is out of date/);
  expect(loads).toBe(1);
});

test('a room that turns the player out says so, and trying again rejoins', async ({
  openPlayer,
  lossyProxy: proxy,
}) => {
  const player = await openPlayer({ name: 'Ada', origin: proxy.url, query: QUICK });
  proxy.closeSockets(CLOSE_CODE.violation);
  await expectFailure(player.page, /You are out of the room/);
  await Promise.all([player.page.waitForEvent('load'), player.page.getByText('Try again').click()]);
  await player.arrive();
});
