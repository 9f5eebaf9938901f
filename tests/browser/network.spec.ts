// How another traveler is shown when the network or the GPU lets it down.

import { INSECURE_HOST } from './support/chromium.ts';
import { expect, test } from './support/fixtures.ts';
import { COATS, expectCoatInView } from './support/garden.ts';
import type { Condition } from './support/player.ts';

const SLOW_FRAME_MS = 650;

const walking: Condition = ({ frame: { census } }) => census.walking === 1 && census.stalled === 0;
const idle: Condition = ({ frame: { census } }) => census.rigged === 1 && census.walking === 0;
const stalledAndIdle: Condition = (report) => idle(report) && report.frame.census.stalled === 1;

test('a traveler stalls and resumes when movement is lost in either direction', async ({
  openPlayer,
  lossyProxy: proxy,
}) => {
  const watcher = await openPlayer({ name: 'Watcher', origin: proxy.url, query: { backend: 'webgl2' } });
  const alone = (await watcher.report()).frame.census;
  const walker = await openPlayer({ name: 'Walker', origin: proxy.url, query: { backend: 'webgl2', fps: '1' } });

  const { census } = (await watcher.until('the rig is admitted', idle)).frame;
  expect(census.paletteMatrices).toBeGreaterThanOrEqual(2 * census.rigMatrices);
  expect(census.rigJoints).toBe(14);

  await walker.pacing(async () => {
    for (const movement of ['inputs', 'snapshots'] as const) {
      await watcher.until('walking', walking);
      proxy.dropping = movement;
      await watcher.until(`stalled and idle without ${movement}`, stalledAndIdle);
      await expect.poll(() => proxy.dropped[movement]).toBeGreaterThan(20);
      const { frame, status } = await watcher.report();
      expect(frame.census).toMatchObject({ rigged: 1, stalled: 1, walking: 0 });
      expect(status.travelers).toBe(2);
      proxy.dropping = null;
      const resumed = await watcher.until(`walking again with ${movement}`, walking);
      expect(resumed.frame.census.samples).toBeGreaterThan(0);
    }
  });
  await watcher.until('idle once the keys are up', idle);
  expect(proxy.connections, 'nobody had to reconnect').toBe(2);

  await walker.page.close();
  const left = await watcher.until('the other has gone', ({ frame }) => frame.census.actors === 0);
  expect(left.frame.census).toMatchObject({ rigged: 0, walking: 0, stalled: 0, samples: 0 });
  expect(left.frame.census.paletteMatrices).toBe(alone.paletteMatrices);
  await expect(watcher.page.locator('.nameplate')).toHaveCount(0);
  await expect(watcher.page.getByText('1 traveler')).toBeVisible();
});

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
    query: { placement: 'page', backend: 'webgpu' },
    prepare: (page) => page.addInitScript(delayCompletion, SLOW_FRAME_MS),
  });
  const walker = await openPlayer({ name: 'Walker', query: { backend: 'webgl2', fps: '1' } });

  await walker.pacing(async () => {
    let frames = 0;
    for (let seen = 0; seen < 3; seen++) {
      const { frame } = await watcher.until('walking', (report) => report.frame.frames > frames && walking(report));
      expect(frame.frameMs, 'the delay took hold').toBeGreaterThanOrEqual(SLOW_FRAME_MS - 10);
      frames = frame.frames;
    }
  });
  await watcher.until('idle once the keys are up', idle);
});

const onTheNetwork = test.extend({
  serve: { flags: ['--start-development', '--allowed-origins', `http://${INSECURE_HOST}`] },
});

onTheNetwork('a page on a non-secure origin is playable', async ({ openPlayer, server }) => {
  const invite = await server.invitation();
  const origin = server.url.replace('127.0.0.1', INSECURE_HOST);
  const guest = await openPlayer({ name: 'Guest', origin, query: { invite, placement: 'page' } });
  expect(await guest.page.evaluate(() => [isSecureContext, 'gpu' in navigator, 'subtle' in crypto])).toEqual([
    false,
    false,
    false,
  ]);
  const host = await openPlayer({
    name: 'Host',
    coat: COATS.teal.index,
    query: { invite, backend: 'webgl2', fps: '1' },
  });

  await Promise.all([guest.walkTo(1, 3.2), host.walkTo(-1, 3)]);
  await guest.page.getByRole('button', { name: 'Take lantern' }).click();
  await guest.until('has the lantern', ({ status }) => status.satchel.length === 1);
  const report = await guest.until('the other stands still', idle);
  expect(report.frame.backend).toBe('webgl2');
  await expectCoatInView(guest, COATS.teal, 'insecure-origin');
});
