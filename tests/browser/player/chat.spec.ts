import { LINE_LIFETIME_MS } from '../../../web/player/chat.ts';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { HAMLET } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import type { Player } from '../support/player.ts';

test.use({ world: HAMLET });

async function say({ page }: Player, text: string): Promise<void> {
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
}

test('two travelers chat', async ({ openPlayer }) => {
  const ada = await openPlayer({ name: '<u>Ada</u>', prepare: (page) => page.clock.install() });
  const bo = await openPlayer({ name: 'Bo' });
  const log = bo.page.getByRole('log');

  await expect(ada.page.getByRole('log')).toHaveText('Bo joined.');

  await test.step('chat stays text, and typing it moves nobody', async () => {
    const before = await ada.rest();
    const markup = 'wise <img src=x> &amp;';
    await ada.page.keyboard.press('Enter');
    await ada.page.keyboard.type(markup, { delay: 30 });
    await ada.page.keyboard.press('Enter');
    for (const { page } of [ada, bo]) await expect(page.locator('.line').last()).toHaveText(`<u>Ada</u> ${markup}`);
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

  await test.step("the world's own words are shown as text too", async () => {
    await ada.walkTo(1, -4);
    await ada.act('Open gate');
    await ada.holding(['KeyW'], () => expect(ada.page.getByRole('status')).toContainText('A <b>cold</b> draught'));
  });

  await test.step('the chat has faded, and opens with all that was said and told', async () => {
    const lines = ada.page.getByRole('log').locator('.line');
    await expect(lines).not.toHaveCount(0);
    await ada.page.clock.fastForward(LINE_LIFETIME_MS);
    await expect(lines).toHaveCount(0);
    await ada.page.getByRole('button', { name: 'Chat' }).click();
    await expect(lines).toHaveText([/Bo joined/, /wise/, /日本語/, /語語/, /draught/]);
  });
});

test('chat that is not delivered is marked, kept through a reload, and sent again', async ({
  openPlayer,
  lossyProxy: proxy,
}) => {
  const player = await openPlayer({ name: 'Ada', origin: proxy.url, context: PHONE });
  const { page } = player;
  const log = page.getByRole('log');
  await page.getByRole('button', { name: 'Chat' }).tap();
  await page.getByLabel('Message').fill('<b>Meet</b> at the gate');
  proxy.holdRoom();
  await page.getByRole('button', { name: 'Send', exact: true }).tap();
  await expect(log).toHaveText('<b>Meet</b> at the gate Sending…');
  proxy.closeSockets(1013);
  await expect(log).toContainText('at the gate Not sent: the connection was lost.');
  proxy.releaseRoom();

  await player.reload();
  await page.getByRole('button', { name: 'Chat' }).click();
  await expect(log).toContainText('at the gate Not sent');
  await Picture.of(page, 'phone-chat-unsent');
  await page.getByRole('button', { name: 'Send again' }).dblclick();
  await expect(log).toHaveText('Ada <b>Meet</b> at the gate');
});
