import { enter, openBrowser, reportOf, untilReport } from '../harness/browser.ts';
import { Server } from '../harness/darkwind.ts';
import { Meter, type Traffic } from '../harness/meter.ts';
import type { Part } from '../harness/part.ts';
import { BUNDLED_WORLD, scratchFolder } from '../harness/paths.ts';
import { atMost, exactly } from '../harness/table.ts';

/** Starts the browser, and closes it once the traveler has taken a step in a world that is on screen. */
async function trafficOfVisit(meter: Meter, profile: string, isFirst: boolean): Promise<Traffic> {
  meter.reset();
  await using browser = await openBrowser(profile);
  const page = await enter(browser, `${meter.url}/?quality=low&fps=5`, isFirst);
  const [x = 0, , z = 0] = (await reportOf(page)).status?.position ?? [];
  await page.keyboard.down('KeyW');
  await untilReport(
    page,
    'the traveler moves',
    ({ status }) => status && Math.hypot(status.position[0] - x, status.position[2] - z) > 0.1,
  );
  return meter.read();
}

export const visit: Part = {
  summary: 'What a browser downloads of the bundled game before its first step',
  needs: ['product'],
  async run() {
    using profile = scratchFolder();
    await using server = await Server.start(BUNDLED_WORLD, 'any');
    using meter = await Meter.before(server.url);
    const first = await trafficOfVisit(meter, profile.path, true);
    const second = await trafficOfVisit(meter, profile.path, false);

    const held = new Set(first.answers.flatMap(({ etag }) => etag ?? []));
    const again = second.answers.filter(({ status, etag }) => status === 200 && etag && held.has(etag));
    for (const { path } of again) console.error(`Fetched again: ${path}`);
    return [
      { measure: 'First visit, transferred', value: first.bytes / 1e6, unit: 'MB', target: atMost(1.5) },
      { measure: 'First visit, requests', value: first.answers.length },
      { measure: 'Second visit, transferred', value: second.bytes / 1000, unit: 'kB' },
      { measure: 'Second visit, requests', value: second.answers.length },
      { measure: 'Second visit, unchanged files fetched again', value: again.length, target: exactly(0) },
    ];
  },
};
