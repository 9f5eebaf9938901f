import { existsSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { compare, eavesdrop, type Match, microphoneFlags } from '../../../bench/harness/eavesdrop.ts';
import { RoughLine } from '../../../bench/harness/rough-line.ts';
import { INSECURE_HOST, withoutGraphics } from '../support/chromium.ts';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { STARTER_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { SPEECH, SPEECH_WAV, writeSpeech } from '../support/speech.ts';

const ALIKE = 0.9;
const SILENT = 1e-4;
const QUERY = { development: '0' };

test.skip(!existsSync(SPEECH), `no sample speech: ${SPEECH} is absent`);
test.use({
  launchOptions: { ...withoutGraphics, args: [...(withoutGraphics.args ?? []), ...microphoneFlags(SPEECH_WAV)] },
});
test.beforeAll(writeSpeech);

const prepare = (page: Page) => page.addInitScript(eavesdrop);
const microphone = (page: Page) => page.getByRole('button', { name: 'Microphone', exact: true });
const liveTracks = (page: Page): Promise<MediaTrackSettings[]> =>
  page.evaluate(() => window.tracks.filter((track) => track.readyState === 'live').map((track) => track.getSettings()));

/** Listens until two seconds of what is played meet the condition. */
async function hear(speaker: Page, listener: Page, what: string, holds: (match: Match) => boolean): Promise<Match> {
  let match: Match;
  await expect(async () => {
    match = await compare(speaker, listener, 2);
    expect(holds(match), `${what}: ${JSON.stringify(match)}`).toBe(true);
  }).toPass({ intervals: [1000], timeout: 90_000 });
  return match;
}
const clearly = ({ likeness }: Match): boolean => likeness > ALIKE;
const nothing = ({ left, right }: Match): boolean => left + right < SILENT;

test("real speech goes from one browser's microphone to another's speakers, on a rough line too", async ({
  openPlayer,
  server,
}) => {
  using line = await RoughLine.before(server.url);
  const ada = await openPlayer({ name: 'Ada', query: QUERY, prepare });
  const bo = await openPlayer({ name: 'Bo', query: QUERY, prepare, origin: line.url });
  const listen = (what: string, holds: (match: Match) => boolean) => hear(ada.page, bo.page, what, holds);
  await bo.walkTo(0, 6);
  await ada.walkTo(0, 4);

  await test.step('nothing is recorded or connected until a player asks', async () => {
    await expect(microphone(ada.page)).toHaveAttribute('aria-pressed', 'false');
    expect(await ada.page.evaluate(() => window.tracks.length)).toBe(0);
    expect(await (await fetch(`${server.url}/metrics`)).text()).toContain('darkwind_voice_sockets{room="default"} 0');
    await ada.page.keyboard.press('KeyM');
    await expect(ada.page.getByText('Those near you hear you')).toBeVisible();
    expect(await liveTracks(ada.page)).toMatchObject([{ echoCancellation: true }]);
  });

  const even = await listen('the speech', clearly);
  await expect(bo.page.locator('.nameplate.speaking')).toHaveText('Ada');
  expect(JSON.stringify(await ada.report())).not.toMatch(/"ticket":"\w/);

  await test.step('jitter is waited out, and a stall is caught up with', async () => {
    line.jitterMs = 80;
    await bo.page.waitForTimeout(3000);
    await listen('the speech through jitter', clearly);
    line.jitterMs = 0;
    line.stall(1000);
    await bo.page.waitForTimeout(3000);
    await listen('the speech after a stall', (match) => clearly(match) && match.delayMs < even.delayMs + 100);
  });

  await test.step('it comes from where its speaker stands', async () => {
    await ada.walkTo(2, 6);
    await listen('to the right', ({ left, right }) => right > 1.15 * left && left > SILENT);
    await ada.walkTo(-2, 6);
    await listen('to the left', ({ left, right }) => left > 1.15 * right && right > SILENT);
  });

  await test.step("a hidden tab goes on listening, and one person's volume outlasts a reload", async () => {
    await bo.setHidden(true);
    await bo.page.waitForTimeout(2000);
    await listen('in a hidden tab', clearly);
    await bo.setHidden(false);
    await bo.page.keyboard.press('KeyP');
    await bo.page.getByRole('button', { name: /^Ada/ }).click();
    await bo.page.getByLabel('Volume').fill('0');
    await listen('at no volume', nothing);
    await bo.reload();
    await bo.page.keyboard.press('KeyP');
    await bo.page.getByRole('button', { name: /^Ada/ }).click();
    await expect(bo.page.getByLabel('Volume')).toHaveValue('0');
    await bo.page.getByLabel('Volume').fill('1');
    await listen('at full volume again', clearly);
  });

  await test.step('a room that turns voice off takes the microphone with it', async () => {
    await server.authoring('rooms/default', 'PATCH', { voice: false });
    await expect(microphone(ada.page)).toBeHidden();
    expect(await liveTracks(ada.page)).toEqual([]);
    await server.authoring('rooms/default', 'PATCH', { voice: true });
    await expect(microphone(ada.page)).toHaveAttribute('aria-pressed', 'false');
  });
});

test('on a phone: the settings, push to talk, and a moderator who mutes', async ({ openPlayer, server }) => {
  const ada = await openPlayer({ name: 'Ada', query: QUERY, prepare, context: PHONE });
  const bo = await openPlayer({ name: 'Bo', query: QUERY, prepare });
  const { page } = ada;
  const listen = (what: string, holds: (match: Match) => boolean) => hear(page, bo.page, what, holds);
  const button = (name: string) => page.getByRole('button', { name, exact: true });

  await button('Menu').tap();
  await button('Voice').tap();
  await button('Turn the microphone on').dblclick();
  await expect(page.getByText('Level: being sent')).toBeVisible();
  await Picture.of(page, 'voice-settings-phone');
  await page.getByLabel('Send only what is louder').fill('-10');
  await expect(page.getByText('Level: not sent')).toBeVisible();

  const [{ deviceId: first }] = await liveTracks(page);
  await page.getByLabel('Fake Audio Input 2').check();
  await page.getByLabel('Cancel the echo').uncheck();
  await expect
    .poll(() => liveTracks(page))
    .toMatchObject([{ deviceId: expect.not.stringMatching(first), echoCancellation: false }]);
  await page.getByLabel('Push to talk').check();
  await button('Done').tap();
  await expect(page.getByText('Those near you hear you')).toBeVisible();
  await listen('before the button is held', nothing);

  await button('Hold to talk').hover();
  await page.mouse.down();
  await listen('while it is held', clearly);
  await Picture.of(page, 'voice-hud-phone');
  await page.mouse.up();
  await listen('once it is let go', nothing);

  await page.keyboard.down('KeyM');
  await listen('while the key is held', clearly);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await listen('once the window has lost the key', nothing);
  await page.keyboard.up('KeyM');

  await server.authoring('rooms/default/players/1', 'PATCH', { muted: true });
  await expect(microphone(page)).toHaveAttribute('aria-pressed', 'false');
  expect(await liveTracks(page)).toEqual([]);
  await microphone(page).tap();
  await expect(page.locator('.notice.warning')).toHaveText('A moderator has muted you.');
});

test.extend({ world: STARTER_WORLD })('a zone is put around a speaker, live', async ({ openPage, openPlayer }) => {
  const creator = new Creator(await openPage(ATELIER_PATH, DESK), 'Creator');
  const ada = await openPlayer({ name: 'Ada', prepare });
  const bo = await openPlayer({ name: 'Bo', prepare });
  await ada.walkTo(0, 6);
  await bo.walkTo(5, 6);
  await ada.page.keyboard.press('KeyM');
  await hear(ada.page, bo.page, 'in the open', clearly);

  await creator.add('Voice zone', 'voice-zone');
  await creator.typeVector('Position', [0, 1.5, 6]);
  await Picture.of(creator.page, 'atelier-voice-zone');
  await creator.save(2);
  await creator.button('Apply saved revision').click();
  await expect(ada.page.getByText('Private: only those in here hear you')).toBeVisible();
  await hear(ada.page, bo.page, 'outside the zone', nothing);
  await bo.walkTo(1, 6);
  await hear(ada.page, bo.page, 'inside it', clearly);
});

const onTheNetwork = test.extend({ serve: { flags: ['--allowed-origins', `http://${INSECURE_HOST}`] } });

onTheNetwork('a page that cannot talk says why, and listens if it can', async ({ openPlayer, server }) => {
  const ada = await openPlayer({ name: 'Ada', query: QUERY, prepare });
  await microphone(ada.page).click();
  const refuse = (name: string) =>
    `MediaDevices.prototype.getUserMedia = () => Promise.reject(new DOMException('', '${name}'))`;
  const cases = [
    { script: 'delete window.AudioEncoder', says: 'cannot encode your voice, but you can listen' },
    { script: refuse('NotAllowedError'), says: 'may not use your microphone' },
    { origin: server.url.replace('127.0.0.1', INSECURE_HOST), says: 'only at an https:// address' },
  ];
  for (const { script, origin, says } of cases) {
    const hobble = (page: Page) => script && prepare(page).then(() => page.addInitScript(script));
    const { page } = await openPlayer({ name: 'Bo', query: QUERY, origin, prepare: hobble });
    await microphone(page).click();
    await expect(page.locator('.notice.warning')).toContainText(says);
    await expect(microphone(page)).toHaveAttribute('aria-pressed', 'false');
    if (script) await hear(ada.page, page, says, clearly);
    await page.close();
  }
});
