import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures.ts';

test('the inspector shows live figures and exports them', async ({ openPlayer }) => {
  const player = await openPlayer({ name: 'Ada', query: { placement: 'worker' } });
  const { page } = player;
  await player.picture();
  await page.keyboard.press('F2');
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  await expect(inspector).toContainText(/Rigged0.*Palette[1-9]\d* matrices.*Back endwebgl2.*Placementworker/);
  await player.until(
    'measures traffic',
    ({ bandwidth }) => bandwidth.downBytesPerSecond > 0 && bandwidth.upBytesPerSecond > 0,
  );
  await expect(inspector).toContainText(/Engine memory\d+\.\d MiB \(peak \d+\.\d\)/);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export report').click()]);
  const text = readFileSync(await download.path(), 'utf8');
  const report = JSON.parse(text);
  expect(report).toMatchObject({
    format: 1,
    room: 'development',
    status: { phase: 'playing', roundTripMs: expect.any(Number), corrections: expect.any(Number) },
    frame: { backend: 'webgl2', placement: 'worker', census: { rigged: 0, walking: 0, stalled: 0, samples: 0 } },
  });
  expect(report.frame.draws).toBeGreaterThan(0);
  expect(report.status.heapBytes).toBeGreaterThan(0);
  expect(report.status.heapBytes).toBeLessThan(report.status.memoryBytes);
  const [{ token }] = await page.evaluate(() => JSON.parse(localStorage['darkwind.1.identities']));
  expect(text).not.toContain(token);

  await page.keyboard.press('F2');
  await expect(inspector).toBeHidden();
});
