// What a world offers its travelers, as they meet it on the page.

import type { Page, Route } from '@playwright/test';
import { expect, PHONE, test } from './support/fixtures.ts';
import { PAD, pressPad } from './support/gamepad.ts';
import { hueBetween } from './support/garden.ts';
import { HAMLET } from './support/paths.ts';
import { Picture } from './support/pixels.ts';
import type { Player } from './support/player.ts';

test.use({ world: HAMLET });

const QUICK = { backend: 'webgl2', fps: '4' };
const GATE_Z = -5;
const isGate = hueBetween(215, 240);
const isPyramid = hueBetween(290, 335);
const isCrate = hueBetween(42, 66);

const dialogueOf = (page: Page) => page.getByRole('region', { name: 'Dialogue' });

async function say({ page }: Player, text: string): Promise<void> {
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
}

test('two travelers share a prop, a gate and a chat', async ({ openPlayer }) => {
  const ada = await openPlayer({ name: '<u>Ada</u>', query: QUICK });
  const bo = await openPlayer({ name: 'Bo', query: QUICK });
  const log = bo.page.getByRole('log');

  await test.step('chat stays text, and typing it moves nobody', async () => {
    const before = await ada.rest();
    const markup = 'wise <img src=x> &amp;';
    await ada.page.keyboard.press('Enter');
    await ada.page.keyboard.type(markup, { delay: 30 });
    await ada.page.keyboard.press('Enter');
    for (const { page } of [ada, bo]) await expect(page.getByRole('log')).toHaveText(`<u>Ada</u> ${markup}`);
    await expect(log.locator('img, u')).toHaveCount(0);
    await expect(ada.page.getByLabel('Message')).toHaveCount(0);
    expect((await ada.rest()).status.position).toEqual(before.status.position);
  });

  await test.step('the Enter that ends an IME composition sends nothing', async () => {
    const devtools = await ada.page.context().newCDPSession(ada.page);
    const enter = (keyCode: number) =>
      devtools.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        code: 'Enter',
        key: 'Enter',
        windowsVirtualKeyCode: keyCode,
      });
    await ada.page.keyboard.press('Enter');
    await devtools.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
    await enter(13);
    await devtools.send('Input.insertText', { text: '日本' });
    // As Safari has it: the composition is over, and only the key code tells.
    await enter(229);
    await expect(ada.page.getByLabel('Message')).toHaveValue('日本');
    await ada.page.keyboard.insertText('語');
    await ada.page.keyboard.press('Enter');
    await expect(log.locator('.line').last()).toHaveText('<u>Ada</u> 日本語');
    await bo.page.keyboard.press('Enter');
    await expect(log.locator('.line')).toHaveCount(2);
    await Picture.of(bo.page, 'chat');
    await bo.page.keyboard.press('Escape');
    await expect(bo.page.getByRole('dialog').or(bo.page.getByLabel('Message'))).toHaveCount(0);
  });

  await test.step('a long message is cut at 280 characters', async () => {
    await say(bo, '語'.repeat(300));
    await expect(ada.page.getByRole('log').locator('.line').last()).toHaveText(`Bo ${'語'.repeat(280)}`);
  });

  await test.step('one lifts the crate, carries it and throws it; the other sees each', async () => {
    const [left, right] = [
      { left: 0, right: 0.45, top: 0, bottom: 1 },
      { left: 0.55, right: 1, top: 0, bottom: 1 },
    ];
    const crateIn = async (region: typeof left, name: string): Promise<number> =>
      (await bo.picture(name)).share(isCrate, region);
    expect(await crateIn(right, 'crate-resting')).toBeGreaterThan(0.005);
    await ada.walkTo(2.6, -0.8);
    await ada.until('may push it', ({ status }) => status.otherPrompt === 'Push crate');
    await ada.act('Pick up crate');
    await ada.until('holds it', ({ status }) => status.otherPrompt === 'Throw crate');
    // It would bounce off Bo, so its path is 2 m from him. The backstop keeps it in view: no picture is sure to catch
    // it in flight.
    await ada.walkTo(3, (await bo.report()).status.position[2] - 2);
    await ada.face('KeyA');
    expect(await crateIn(left, 'crate-held')).toBe(0);
    await ada.act('Throw crate');
    await expect.poll(() => crateIn(left, 'crate-thrown')).toBeGreaterThan(0.002);
    await expect.poll(() => crateIn(right, 'crate-thrown')).toBe(0);
  });

  await test.step('the gate stops one until she opens it, which the other sees', async () => {
    await ada.walkTo(1, -2.5);
    expect((await ada.walkUntilStopped())[2]).toBeCloseTo(GATE_Z + 0.4, 1);
    const ahead = { left: 0.3, right: 0.7, top: 0.3, bottom: 0.45 };
    expect((await bo.picture('gate-shut')).share(isGate, ahead)).toBeGreaterThan(0.2);
    await ada.act('Open gate');
    await expect.poll(async () => (await bo.picture()).share(isGate, ahead)).toBeLessThan(0.02);
    await ada.holding(['KeyW'], () => expect(ada.page.getByRole('status')).toContainText('A <b>cold</b> draught'));
  });

  await test.step('the chat has faded, and opens with all that was said and told', async () => {
    const lines = ada.page.getByRole('log').locator('.line');
    await expect(lines).toHaveCount(0);
    await ada.page.getByRole('button', { name: 'Chat' }).click();
    await expect(lines).toHaveText([/wise/, /日本語/, /語語/, /draught/]);
  });
});

test('a dialogue on a phone, by touch, keys, gamepad and mouse', async ({ openPlayer }) => {
  const player = await openPlayer({ name: 'Ada', context: PHONE, query: QUICK });
  const { page } = player;
  const dialogue = dialogueOf(page);
  const tap = (name: string): Promise<void> => page.getByRole('button', { name }).tap();
  await player.walkTo(-4.4, 3);
  await expect(page.locator('.nameplate.npc')).toHaveText('<i>Miller</i>');

  await tap('Greet the miller');
  await expect(dialogue).toContainText(/<i>Miller<\/i>Good evening, <b>stranger<\/b>.*1 of 3/);
  await expect(dialogue).toBeInViewport({ ratio: 1 });
  await Picture.of(page, 'phone-dialogue');
  await tap('Next');
  await expect(dialogue).toContainText('Mind the gate.2 of 3');
  await page.keyboard.press('KeyE');
  await expect(dialogue).toContainText('Good night.3 of 3');
  await pressPad(page, PAD.x);
  await expect(dialogue).toBeHidden();

  await test.step('each way out of it opens no menu', async () => {
    for (const leave of [() => page.keyboard.press('Escape'), () => pressPad(page, PAD.b), () => tap('Leave')]) {
      await player.act('Greet the miller');
      await expect(dialogue).toContainText('1 of 3');
      await leave();
      await expect(dialogue).toBeHidden();
      await expect(page.getByRole('dialog')).toHaveCount(0);
    }
  });

  await test.step('chat needs no keyboard but the one on the screen', async () => {
    await tap('Chat');
    await expect(page.getByLabel('Message')).toBeFocused();
    await page.keyboard.type('Hello');
    await Picture.of(page, 'phone-chat');
    await tap('Send');
    await expect(page.getByRole('log')).toHaveText('Ada Hello');
    await expect(page.locator('.stick')).toBeVisible();
  });

  await test.step('a captured mouse acts with its buttons', async () => {
    await page.mouse.click(60, 300);
    await expect.poll(() => page.evaluate(() => document.pointerLockElement?.id)).toBe('stage');
    await page.mouse.click(60, 300);
    await expect(dialogue).toContainText('1 of 3');
  });
});

test('a portal fetches only the place beyond it, and holds the traveler until then', async ({ openPlayer, server }) => {
  const fetched: string[] = [];
  const held: Route[] = [];
  const manifest = await (await fetch(`${server.url}/api/development/content/manifest`)).json();
  const hashOf = (id: string): string => manifest.places.find((place: { id: string }) => place.id === id).sha256;
  const player = await openPlayer({
    name: 'Ada',
    query: QUICK,
    prepare: (page) =>
      page.context().route('**/api/content/*', (route) => {
        const hash = route.request().url().slice(-64);
        fetched.push(hash);
        return hash === hashOf('cellar') ? held.push(route) : route.continue();
      }),
  });
  const { page } = player;
  await expect(page.locator('.arrival')).toHaveText('The green');
  expect(fetched.splice(0)).toEqual([hashOf('green')]);

  await player.walkTo(3, 0, 0.5);
  await page.keyboard.down('KeyW');
  await player.until('waits in the portal', ({ status }) => status.crossing);
  await expect(page.locator('.veil')).toHaveCSS('opacity', '1');
  await Picture.of(page, 'crossing');
  expect((await player.report()).status).toMatchObject({ place: 'green', crossing: true });

  await Promise.all(held.map((route) => route.continue()));
  await expect(page.getByRole('heading', { name: 'The cellar' })).toBeVisible();
  await expect(page.locator('.arrival')).toHaveText('The cellar');
  await expect(page.locator('.veil')).toHaveCSS('opacity', '0');
  await Picture.of(page, 'arrival');
  expect((await player.picture()).share(isPyramid)).toBeGreaterThan(0.02);
  const [x, , z] = (await player.rest()).status.position;
  expect([x, z], 'the held key walks the way that the spawn faces').toEqual([
    expect.closeTo(-7.7, 1),
    expect.closeTo(0, 1),
  ]);

  const [{ cooked, sha256: source }] = manifest.models;
  // Routing turns off the browser's cache, which is what joins a prefetch to the crossing's own request.
  expect(new Set(fetched)).toEqual(new Set([hashOf('cellar'), cooked, source]));
});
