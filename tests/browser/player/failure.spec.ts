// Whatever goes wrong, the player reads what and can try again.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, type PageOptions, playPath, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { distance, Player } from '../support/player.ts';
import { objectById, writeEditedWorld } from '../support/world.ts';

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
      const page = await openPage(playPath(), blocking(pattern));
      await new Player(page).introduce('Ada');
      await expectFailure(page, message);
    });
  }

  await test.step('no graphics', async () => {
    const removeGraphics = (): void => {
      Reflect.deleteProperty(Navigator.prototype, 'gpu');
      HTMLCanvasElement.prototype.getContext = () => null;
    };
    const page = await openPage(playPath({ placement: 'page', draw: 'auto' }), {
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
  const player = await openPlayer({ name: 'Ada', prepare: (page) => page.addInitScript(blockStorage) });
  const before = await player.report();
  await player.page.reload();
  await expect(player.page.getByText('This browser is not saving anything')).toBeVisible();
  await player.arrive();
  expect((await player.report()).status.player).toBe(before.status.player);
});

test('a page of another build reloads once, and never loops', async ({ openPlayer, lossyProxy: proxy }) => {
  const player = await openPlayer({ name: 'Ada', origin: proxy.url });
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
  const player = await openPlayer({ name: 'Ada', origin: proxy.url });
  proxy.closeSockets(CLOSE_CODE.violation);
  await expectFailure(player.page, /You are out of the room/);
  await Promise.all([player.page.waitForEvent('load'), player.page.getByText('Try again').click()]);
  await player.arrive();
});

test('each room has a traveler of its own, and a bad link says so', async ({ openPlayer, server }) => {
  const player = await openPlayer({ name: 'Ada' });
  const { page } = player;
  const moved = (await player.walkTo(-3, 6)).status;
  const { revision } = await server.authoring<{ revision: number }>('draft');
  const playtest = await server.authoring<{ id: string; url: string }>('playtests', 'POST', { revision });
  const visit = async (path: string): Promise<number> => {
    await page.goto(`${server.url}${path}&draw=never`);
    await player.arrive();
    return distance((await player.rest()).status.position, moved.position);
  };

  expect(await visit(playtest.url)).toBeGreaterThan(2);
  expect((await player.report()).room).toBe(playtest.id);
  expect(await visit('/?room=development')).toBeLessThan(0.05);
  const identities = await page.evaluate(() => JSON.parse(localStorage['darkwind.1.identities']));
  expect(identities, 'one token serves both rooms').toHaveLength(1);

  for (const room of ['nowhere', '../rooms/default']) {
    await page.goto(`${server.url}/?${new URLSearchParams({ room })}`);
    await expectFailure(page, /There is no such room/);
  }
});

test('a journey whose revision is lost is kept, until the player begins a new one', async ({
  openPlayer,
  server,
  scratch,
}) => {
  const first = await openPlayer({ name: 'Ada' });
  const before = (await first.report()).status;
  const comeBack = await first.leave();
  // One who is still in the room would be carried over to the new revision, and so not need the old.
  await expect.poll(async () => (await server.authoring<{ count: number }>('development/travelers')).count).toBe(0);
  const revised = writeEditedWorld(join(scratch, 'revised'), (world) =>
    objectById(world, 'garden-wall').position.fill(1),
  );
  expect(await server.apply(revised)).toMatchObject({ code: 0 });
  await server.kill();
  rmSync(join(scratch, `data/development/revisions/${before.documentHash}.json.gz`));
  await server.start();

  const player = await comeBack();
  const { page } = player;
  await expectFailure(page, /Your journey cannot go on.*It is still saved/);
  await Picture.of(page, 'stranded');
  await Promise.all([page.waitForEvent('load'), page.getByText('Try again').click()]);
  await expectFailure(page, /Your journey cannot go on/);
  await expect(page.getByText('You would be a new guest in every world of this site')).toBeVisible();
  await player.beginAnew();
  expect((await player.report()).status.player).not.toBe(before.player);
  await page.keyboard.press('Escape');
  await Promise.all([page.waitForEvent('load'), page.getByText('Return to the earlier journey').click()]);
  await expectFailure(page, /Your journey cannot go on/);
});
