import { type BrowserContext, chromium, type Page } from '@playwright/test';
import type { Report } from '../../web/player/report.ts';
import { until } from './child.ts';

const VIEWPORT = { width: 480, height: 300 };
const ACTION_LIMIT_MS = 120_000;

/** A browser whose cache and storage are on disk in `profile`, as a player's are. */
export async function openBrowser(profile: string): Promise<BrowserContext> {
  // Only now, since it throws where there is no Chromium, which most parts do not need.
  const { forBenchmarks } = await import('../../tests/browser/support/chromium.ts');
  const browser = await chromium.launchPersistentContext(profile, { ...forBenchmarks, viewport: VIEWPORT });
  browser.setDefaultTimeout(ACTION_LIMIT_MS);
  return browser;
}

export async function reportOf(page: Page): Promise<Report> {
  await page.waitForFunction(() => window.darkwind);
  return page.evaluate(() => window.darkwind.report());
}

export function untilReport(page: Page, what: string, holds: (report: Report) => unknown): Promise<Report> {
  return until(what, async () => {
    const report = await reportOf(page);
    return Boolean(holds(report)) && report;
  });
}

/** Opens the game, and returns once the world is on screen and the traveler can walk. */
export async function enter(browser: BrowserContext, url: string, isNew = true): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(url);
  if (isNew) {
    await page.getByLabel('Your name').fill('Ada');
    await page.getByRole('button', { name: 'Enter' }).click();
  }
  await page.getByRole('button', { name: 'Menu' }).waitFor();
  await untilReport(page, 'the world is on screen', ({ status, frame }) => status?.phase === 'playing' && frame);
  return page;
}
