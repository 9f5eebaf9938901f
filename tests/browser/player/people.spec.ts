import type { Page } from '@playwright/test';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';

const QUERY = { development: '0' };
const DESK = { viewport: { width: 1100, height: 700 } };

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const lines = (page: Page) => page.getByRole('log').locator('.line:not(.deed, .story)');

async function say(page: Page, text: string): Promise<void> {
  await button(page, 'Chat').click();
  await page.getByLabel('Message').fill(text);
  await button(page, 'Send').click();
}

test('bubbles, whispers, a block and a report, which a moderator acts on without leaving the game', async ({
  openPlayer,
  server,
}) => {
  const ada = await openPlayer({ name: 'Ada', query: QUERY, context: PHONE });
  const bo = await openPlayer({ name: '<b>Bo</b>', query: QUERY, context: DESK });
  const mo = await openPlayer({ name: 'Mo', query: QUERY, context: DESK });
  const { page } = ada;
  await ada.walkTo(0, 6);
  await bo.walkTo(0, 3);

  await test.step('what is said to all stands over its speaker for a while', async () => {
    await say(bo.page, '<i>hello</i>');
    for (const reader of [page, bo.page])
      await expect(reader.locator('.bubble')).toHaveAttribute('data-words', '<i>hello</i>');
    await Picture.of(page, 'bubble-phone');
    await expect(page.locator('.bubble')).toHaveCount(0);
  });

  await test.step('a whisper has no bubble, and is never sent aloud, even after a reload', async () => {
    await button(page, '3 travelers').tap();
    await button(page, /^<b>Bo/).tap();
    await Picture.of(page, 'people-phone');
    await button(page, 'Whisper').tap();
    await page.getByLabel('Message').fill('psst');
    await Picture.of(page, 'whisper-phone');
    await button(page, 'Send').tap();
    await expect(lines(bo.page).last()).toHaveText('Whisper from Ada psst');
    await expect(bo.page.locator('.bubble')).toHaveCount(0);
    await say(bo.page, '/r go away');
    await expect(lines(page).last()).toHaveText('Whisper from <b>Bo</b> go away');

    await server.authoring('rooms/default/players/1', 'PATCH', { muted: true });
    await say(page, 'a secret');
    await expect(lines(page).last()).toContainText('Not sent');
    await server.authoring('rooms/default/players/1', 'PATCH', { muted: false });
    await ada.reload();
    await button(page, 'Chat').tap();
    await button(page, 'Send again').tap();
    await expect(lines(bo.page).last()).toHaveText('Whisper from Ada a secret');
    await button(page, 'Chat').tap();
  });

  await test.step('a double click blocks, and reports, once', async () => {
    await button(page, '3 travelers').tap();
    await button(page, /^<b>Bo/).tap();
    await button(page, 'Block').dblclick();
    await expect(button(page, 'Unblock')).toBeVisible();
    await button(page, 'Report').tap();
    await button(page, 'Send report').tap();
    await page.getByLabel('Harassment').check();
    await page.getByLabel('What happened').pressSequentially('<u>im</u>polite');
    await Picture.of(page, 'report-phone');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await button(page, 'Send report').dblclick();
    await expect(page.getByText('The moderators have your report')).toBeVisible();
    await expect(button(page, /^(Mute|Kick|Ban)/)).toHaveCount(0);
    await button(page, 'Done').tap();

    await say(bo.page, 'unseen');
    await expect(lines(mo.page).last()).toHaveText('<b>Bo</b> unseen');
    await say(mo.page, 'seen');
    await expect(lines(page).last()).toHaveText('Mo seen');
    await expect(lines(page).filter({ hasText: 'unseen' })).toHaveCount(0);
    await expect(lines(mo.page).filter({ hasText: /psst|secret/ })).toHaveCount(0);
  });

  await test.step('a moderator reads the report, and mutes, kicks and bans', async () => {
    const registration = { name: 'Mo', password: 'a long walk home' };
    await mo.page.evaluate((body) => fetch('/api/me/register', { method: 'POST', body }), JSON.stringify(registration));
    await server.authoring('moderators', 'POST', { name: 'Mo' });
    await mo.reload();
    await button(mo.page, '3 travelers · 1 report').click();
    await button(mo.page, /^<b>Bo/).click();
    await button(mo.page, /^Mute/).click();
    await expect(button(mo.page, /^Unmute/)).toBeVisible();
    await Picture.of(mo.page, 'people-moderator');
    await button(mo.page, /^Kick/).click();
    await expect(bo.page.getByRole('alert')).toContainText('moderator has sent you away');
    await expect(button(mo.page, /^<b>Bo/)).toContainText('has left');

    await mo.page.getByLabel('Reports', { exact: true }).check();
    await expect(mo.page.getByRole('list', { name: 'reports' })).toContainText('Harassment<u>im</u>polite');
    await button(mo.page, 'Review').click();
    await expect(mo.page.getByRole('list', { name: 'Recent chat' }).getByRole('listitem')).toHaveText([
      /<i>hello<\/i>$/,
      /whispered: psst$/,
      /whispered: go away$/,
      /a secret$/,
    ]);
    await expect(button(mo.page, /^Ban /)).toBeVisible();
    await Picture.of(mo.page, 'report-moderator');
    await button(mo.page, /^Ban /).click();
    await Picture.of(mo.page, 'ban-in-game');
    await button(mo.page, 'Ban').click();
    const desk = await mo.page.context().newPage();
    await desk.goto(`${server.url}/moderate.html#reports`);
    await button(desk, 'Review').click();
    await expect(desk.getByRole('list', { name: 'Recent chat' })).toContainText('go away');
    await Picture.of(desk, 'moderate-reports');
    await desk.close();
    await button(mo.page, 'Close the report').click();
    await expect(mo.page.getByText('No report is open.')).toBeVisible();
    await bo.page.reload();
    await expect(bo.page.getByRole('alert')).toContainText('banned from this site');
  });

  await test.step('a block can be lifted when its subject is long gone', async () => {
    await ada.reload();
    await button(page, '2 travelers').tap();
    await page.getByLabel('Blocked').check();
    await button(page, 'Unblock <b>Bo</b>').tap();
    await expect(page.getByText('You have blocked nobody.')).toBeVisible();
  });
});
