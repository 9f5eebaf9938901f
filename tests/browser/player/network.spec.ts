import { expect, test } from '../support/fixtures.ts';
import { type Condition, idle, walking } from '../support/player.ts';

const stalledAndIdle: Condition = (report) => idle(report) && report.frame.census.stalled === 1;

test('a traveler stalls and resumes when movement is lost in either direction', async ({
  openPlayer,
  lossyProxy: proxy,
}) => {
  const watcher = await openPlayer({ name: 'Watcher', origin: proxy.url });
  const alone = (await watcher.report()).frame.census;
  const walker = await openPlayer({ name: 'Walker', origin: proxy.url });

  const { census } = (await watcher.until('the rig is admitted', idle)).frame;
  expect(census.paletteMatrices).toBeGreaterThanOrEqual(2 * census.rigMatrices);
  expect(census.rigJoints).toBe(18);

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
  await watcher.until('idle at the end', idle);
  expect(proxy.connections, 'nobody had to reconnect').toBe(2);

  await walker.page.close();
  const left = await watcher.until('the other has gone', ({ frame }) => frame.census.actors === 0);
  expect(left.frame.census).toMatchObject({ rigged: 0, walking: 0, stalled: 0, samples: 0 });
  expect(left.frame.census.paletteMatrices).toBe(alone.paletteMatrices);
  await expect(watcher.page.locator('.nameplate')).toHaveCount(0);
  await expect(watcher.page.getByText('1 traveler')).toBeVisible();
});
