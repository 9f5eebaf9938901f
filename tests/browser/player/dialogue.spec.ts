import { expect, PHONE, test } from '../support/fixtures.ts';
import { PAD, pressPad } from '../support/gamepad.ts';
import { HAMLET } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { entryObjects, writeEditedWorld } from '../support/world.ts';

test.use({ world: HAMLET });

test('a dialogue on a phone, by touch, keys, gamepad and mouse', async ({ openPlayer }) => {
  const player = await openPlayer({ name: 'Ada', context: PHONE });
  const { page } = player;
  const dialogue = page.getByRole('region', { name: 'Dialogue' });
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

test('on a low screen, notices give way to a dialogue', async ({ openPlayer, server, scratch }) => {
  const player = await openPlayer({ name: 'Ada', context: { ...PHONE, viewport: { width: 667, height: 320 } } });
  const { page } = player;
  const effects = ['first', 'second', 'third'].map((word) => ({
    say: `The ${word} of three long notices, which all come at once, and each of which takes two lines on a small screen.`,
  }));
  const greeting = { id: 'greeting', position: [-4.4, 1, 3], trigger: { size: [1, 2, 1], effects } };
  await server.apply(writeEditedWorld(scratch, (world) => entryObjects(world).push(greeting), HAMLET));
  await player.walkTo(-4.4, 3);
  await expect(page.getByText('The third of three')).toBeInViewport({ ratio: 1 });
  await Picture.of(page, 'low-notices');
  await page.getByRole('button', { name: 'Greet the miller' }).tap();
  await expect(page.getByText('Good evening')).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('button', { name: 'Next' })).toBeInViewport({ ratio: 1 });
  await Picture.of(page, 'low-dialogue');
});
