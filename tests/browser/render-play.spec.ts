import { spawn } from 'node:child_process';
import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';
import { PROGRAM } from './support/paths.ts';
import { distance, type Player } from './support/player.ts';

const CROWD = 24;
const MODEL_FILES = /\/api\/content\/[0-9a-f]{64}$/;

async function loseDevice(player: Player): Promise<void> {
  const { deviceLosses } = (await player.report()).frame;
  await player.page.evaluate(() => window.darkwind.loseDevice());
  await player.until('draws on a new device', ({ frame }) => frame.deviceLosses === deviceLosses + 1);
}

for (const backend of ['webgpu', 'webgl2']) {
  for (const placement of ['page', 'worker']) {
    test(`play goes on after device loss: ${backend} in the ${placement}`, async ({ openPlayer }) => {
      const player = await openPlayer({ name: 'Ada', query: { backend, placement, fps: '3' } });
      const before = await player.rest();
      const picture = await player.picture();
      expect(picture.distinctColors()).toBeGreaterThan(100);

      const downloads: string[] = [];
      player.page.on('request', (request) => MODEL_FILES.test(request.url()) && downloads.push(request.url()));
      await loseDevice(player);
      const restored = await player.picture(`restored-${backend}-${placement}`);
      expect(restored.differenceFrom(picture)).toBeLessThan(0.03);
      expect((await player.report()).frame).toMatchObject({ backend, placement, census: { paletteMatrices: 14 } });
      await expect(player.page.locator('canvas')).toHaveCount(1);
      expect(downloads).toEqual([]);

      await player.holding(['KeyD'], () =>
        player.until('walks on', ({ status }) => distance(status.position, before.status.position) > 1.5),
      );
      expect((await player.picture()).differenceFrom(restored)).toBeGreaterThan(0.1);
    });
  }
}

test('a device that keeps failing ends in a message', async ({ openPlayer }) => {
  const { page } = await openPlayer({ name: 'Ada', query: { backend: 'webgl2', placement: 'page', fps: '1' } });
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
    page.context().on('request', (request) => /\/director-/.test(request.url()) && renderers.push(request.url()));
    await page.addInitScript(spoilOffscreenCanvases);
  };
  const player = await openPlayer({ name: 'Ada', prepare, query: { fps: '2' } });
  expect((await player.report()).frame.placement).toBe('page');
  expect((await player.picture()).distinctColors()).toBeGreaterThan(100);
  expect(renderers).toHaveLength(1);
});

test('draws stay constant as a crowd grows', async ({ openPlayer, server }) => {
  const player = await openPlayer({ name: 'Ada', query: { fps: '2' } });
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
      ({ frame }) => frame.census.paletteMatrices > 14 * (CROWD / 2),
    );
    expect(frame.draws).toBe(alone.draws);
    expect(frame.triangles - alone.triangles).toBeGreaterThan(frame.census.rigTriangles * (CROWD / 2));
    expect((await player.picture('crowd')).differenceFrom(empty)).toBeGreaterThan(0.02);
  } finally {
    bots.kill();
  }
});
