import { spawn } from 'node:child_process';
import type { Page } from '@playwright/test';
import { INSECURE_HOST } from '../support/chromium.ts';
import { expect, test } from '../support/fixtures.ts';
import { COATS, expectCoatInView } from '../support/garden.ts';
import { PROGRAM } from '../support/paths.ts';
import { idle, type Player, walking } from '../support/player.ts';

/** Every frame is drawn, as in play. */
const ALWAYS = { draw: 'auto', fps: '2' };
const CROWD = 24;
const SLOW_FRAME_MS = 650;
const MODEL_FILES = /\/api\/content\/[0-9a-f]{64}$/;

async function loseDevice(player: Player): Promise<void> {
  const { deviceLosses } = (await player.report()).frame;
  await player.page.evaluate(() => window.darkwind.loseDevice());
  await player.until('draws on a new device', ({ frame }) => frame.deviceLosses === deviceLosses + 1);
}

for (const backend of ['webgpu', 'webgl2']) {
  for (const placement of ['page', 'worker']) {
    test(`play goes on after device loss: ${backend} in the ${placement}`, async ({ openPlayer }) => {
      const player = await openPlayer({ name: 'Ada', query: { backend, placement } });
      const [x, , z] = (await player.rest()).status.position;
      const picture = await player.picture();
      expect(picture.distinctColors()).toBeGreaterThan(100);

      const downloads: string[] = [];
      player.page.on('request', (request) => MODEL_FILES.test(request.url()) && downloads.push(request.url()));
      await loseDevice(player);
      const restored = await player.picture(`restored-${backend}-${placement}`);
      expect(restored.differenceFrom(picture)).toBe(0);
      expect((await player.report()).frame).toMatchObject({ backend, placement, census: { paletteMatrices: 19 } });
      await expect(player.page.locator('canvas')).toHaveCount(1);
      expect(downloads).toEqual([]);

      await player.walkTo(x + 1.5, z);
      expect((await player.picture()).differenceFrom(restored)).toBeGreaterThan(0.1);
    });
  }
}

test('a device that keeps failing ends in a message', async ({ openPlayer }) => {
  const { page } = await openPlayer({ name: 'Ada', query: { placement: 'page' } });
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
    window.darkwind.loseDevice();
  });
  await expect(page.getByRole('alert')).toContainText('The graphics keep failing: this browser offers no WebGL 2');
});

/** The worker gets a stand-in that offers no context, as in a browser that draws only on the page. */
function spoilOffscreenCanvases(): void {
  HTMLCanvasElement.prototype.transferControlToOffscreen = () => new ArrayBuffer(0) as unknown as OffscreenCanvas;
}

test('the page draws when a worker cannot, and downloads three.js once', async ({ openPlayer }) => {
  const renderers: string[] = [];
  const prepare = async (page: Page): Promise<void> => {
    page.context().on('request', (request) => /\/render-loop-/.test(request.url()) && renderers.push(request.url()));
    await page.addInitScript(spoilOffscreenCanvases);
  };
  const player = await openPlayer({ name: 'Ada', prepare, query: { backend: 'auto' } });
  expect((await player.report()).frame.placement).toBe('page');
  expect((await player.picture()).distinctColors()).toBeGreaterThan(100);
  expect(renderers).toHaveLength(1);
});

test('draws stay constant as a crowd grows', async ({ openPlayer, server }) => {
  const player = await openPlayer({ name: 'Ada', query: { backend: 'auto', ...ALWAYS } });
  await player.rest();
  const empty = await player.picture();
  const alone = (await player.report()).frame;

  const bots = spawn(PROGRAM, [
    'bots',
    '--url',
    server.url,
    '--development',
    '--count',
    `${CROWD}`,
    '--seconds',
    '120',
  ]);
  try {
    const { frame } = await player.until(
      'sees the crowd',
      ({ frame }) => frame.census.paletteMatrices > 18 * (CROWD / 2),
    );
    expect(frame.draws).toBe(alone.draws);
    expect(frame.triangles - alone.triangles).toBeGreaterThan(frame.census.rigTriangles * (CROWD / 2));
    expect((await player.picture('crowd')).differenceFrom(empty)).toBeGreaterThan(0.02);
  } finally {
    bots.kill();
  }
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
      query: { placement: 'page', backend: 'auto', ...ALWAYS },
      prepare: (page) => page.addInitScript(spoil),
      expectedErrors: /WebGPU/,
    });
    await player.until('draws with WebGL 2', ({ frame }) => frame.backend === 'webgl2');
    expect((await player.report()).frame.deviceLosses).toBe(1);
    expect((await player.picture()).distinctColors()).toBeGreaterThan(100);
  });
}

test('walking is shown when frames complete only every 650 ms', async ({ openPlayer }) => {
  const delayCompletion = (delayMs: number): void => {
    const done = GPUQueue.prototype.onSubmittedWorkDone;
    GPUQueue.prototype.onSubmittedWorkDone = async function (this: GPUQueue): Promise<undefined> {
      await done.call(this);
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    };
  };
  const watcher = await openPlayer({
    name: 'Watcher',
    query: { placement: 'page', backend: 'webgpu', draw: 'auto' },
    prepare: (page) => page.addInitScript(delayCompletion, SLOW_FRAME_MS),
  });
  const walker = await openPlayer({ name: 'Walker', query: { draw: 'never' } });

  await walker.pacing(async () => {
    let frames = 0;
    for (let seen = 0; seen < 3; seen++) {
      const { frame } = await watcher.until('walking', (report) => report.frame.frames > frames && walking(report));
      expect(frame.frameMs, 'the delay took hold').toBeGreaterThanOrEqual(SLOW_FRAME_MS - 10);
      frames = frame.frames;
    }
  });
  await watcher.until('idle at the end', idle);
});

const onTheNetwork = test.extend({
  serve: { flags: ['--start-development', '--allowed-origins', `http://${INSECURE_HOST}`] },
});

onTheNetwork('a page on a non-secure origin is playable', async ({ openPlayer, server }) => {
  const invite = await server.invitation();
  const origin = server.url.replace('127.0.0.1', INSECURE_HOST);
  const guest = await openPlayer({ name: 'Guest', origin, query: { invite, placement: 'page', backend: 'auto' } });
  expect(await guest.page.evaluate(() => [isSecureContext, 'gpu' in navigator, 'subtle' in crypto])).toEqual([
    false,
    false,
    false,
  ]);
  const host = await openPlayer({
    name: 'Host',
    coat: COATS.teal.index,
    query: { invite, draw: 'never' },
  });

  const [, stood] = await Promise.all([guest.walkTo(1, 3.2), host.standAt(-1, 3, 180)]);
  await guest.page.getByRole('button', { name: 'Take lantern' }).click();
  await guest.until('has the lantern', ({ status }) => status.satchel.length === 1);
  const report = await guest.until('the other stands still', idle);
  expect(report.frame.backend).toBe('webgl2');
  await expectCoatInView(guest, stood, COATS.teal, 'insecure-origin');
});
