// A bad line, an odd browser or a faulty driver costs the player nothing.

import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ATELIER_PATH, Creator, DESK } from './support/creator.ts';
import { expect, PHONE, test } from './support/fixtures.ts';
import { Gltf } from './support/gltf.ts';
import { hasHue, Picture } from './support/pixels.ts';
import type { Server } from './support/server.ts';
import { entryObjects, writeEditedWorld } from './support/world.ts';

const QUICK = { backend: 'webgl2', fps: '2' };
const CHROME_ON_IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/130.0 Mobile/15E148 Safari/604.1';
const isMagenta = hasHue(305);

function magentaPoster(): Gltf {
  const poster = new Gltf();
  poster.paint([[255, 0, 255, 255]]);
  poster.material.extensions = { KHR_materials_unlit: {} };
  return poster;
}

/** Stands it before the spawn, and gives the path of its download. */
async function hang(model: Buffer | string, server: Server, folder: string): Promise<string> {
  const file = join(folder, 'poster.gltf');
  writeFileSync(file, model);
  const world = writeEditedWorld(folder, (edited) => {
    edited.models.push({ id: 'poster', file });
    entryObjects(edited).push({ id: 'poster', model: 'poster', position: [-3, 0, 1], scale: 6, collision: 'none' });
  });
  expect(await server.apply(world)).toMatchObject({ code: 0 });
  const { document } = await server.authoring<{ document: { models: { sha256: string }[] } }>('draft');
  return `/api/content/${document.models.at(-1)?.sha256}`;
}

test('Chrome on an iPhone gets textures in the worker, and one that fails is reported', async ({
  openPlayer,
  server,
  scratch,
}) => {
  await hang(magentaPoster().bytes(), server, scratch);
  const player = await openPlayer({
    name: 'Ada',
    query: { ...QUICK, placement: 'worker' },
    context: { ...PHONE, userAgent: CHROME_ON_IPHONE },
    expectedErrors: /Couldn't load texture/,
  });
  expect((await player.picture('iphone-texture')).share(isMagenta)).toBeGreaterThan(0.1);

  const torn = JSON.parse(magentaPoster().bytes().toString());
  torn.images[0] = { name: 'notice', uri: torn.images[0].uri.slice(0, 'data:image/png;base64,'.length + 48) };
  await hang(JSON.stringify(torn), server, scratch);
  await expect(player.page.getByRole('status')).toContainText(/The texture “notice” of model \w+ could not be decoded/);
  await Picture.of(player.page, 'iphone-texture-failed');
});

test("a model's download that keeps breaking off goes on by range", async ({
  openPlayer,
  lossyProxy: proxy,
  server,
  scratch,
}) => {
  const poster = magentaPoster();
  // Words that compress, so that the first answer is gzipped and the rest are not.
  poster.material.extras = randomBytes(400_000).toString('hex');
  proxy.cutting = { path: await hang(poster.bytes(), server, scratch), bytes: 100_000 };
  const player = await openPlayer({ name: 'Ada', origin: proxy.url, query: QUICK });
  expect((await player.picture()).share(isMagenta)).toBeGreaterThan(0.1);
  expect(proxy.ranges.filter((range) => range?.startsWith('bytes=')).length).toBeGreaterThan(4);
});

for (const [fault, spoil] of Object.entries({
  'in a frame': () => {
    const make = GPUDevice.prototype.createBindGroup;
    GPUDevice.prototype.createBindGroup = function (wanted) {
      return make.call(this, { ...wanted, entries: [] });
    };
  },
  'in a pipeline': () => {
    for (const name of ['createRenderPipeline', 'createRenderPipelineAsync']) {
      const make = GPUDevice.prototype[name];
      GPUDevice.prototype[name] = function (wanted) {
        return make.call(this, { ...wanted, multisample: { count: 3 } });
      };
    }
  },
})) {
  test(`a WebGPU validation error ${fault} falls back to WebGL 2`, async ({ openPlayer }) => {
    const player = await openPlayer({
      name: 'Ada',
      query: { placement: 'page', fps: '2' },
      prepare: (page) => page.addInitScript(spoil),
      expectedErrors: /WebGPU/,
    });
    await player.until('draws with WebGL 2', ({ frame }) => frame.backend === 'webgl2');
    expect((await player.report()).frame.deviceLosses).toBe(1);
    expect((await player.picture()).distinctColors()).toBeGreaterThan(100);
  });
}

test('chat that is not delivered is marked, kept through a reload, and sent again', async ({
  openPlayer,
  lossyProxy: proxy,
}) => {
  const player = await openPlayer({ name: 'Ada', origin: proxy.url, query: QUICK, context: PHONE });
  const { page } = player;
  const log = page.getByRole('log');
  await page.getByRole('button', { name: 'Chat' }).tap();
  await page.getByLabel('Message').fill('<b>Meet</b> at the gate');
  proxy.holdRoom();
  await page.getByRole('button', { name: 'Send', exact: true }).tap();
  await expect(log).toHaveText('<b>Meet</b> at the gate Sending…');
  proxy.closeSockets(1013);
  await expect(log).toContainText('at the gate Not sent: the connection was lost.');
  proxy.releaseRoom();

  await player.reload();
  await page.getByRole('button', { name: 'Chat' }).click();
  await expect(log).toContainText('at the gate Not sent');
  await Picture.of(page, 'phone-chat-unsent');
  await page.getByRole('button', { name: 'Send again' }).dblclick();
  await expect(log).toHaveText('Ada <b>Meet</b> at the gate');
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
