import { expect, test } from '../support/fixtures.ts';
import { PAD, pressPad } from '../support/gamepad.ts';
import { ARENA } from '../support/paths.ts';
import { hasHue } from '../support/pixels.ts';
import type { Sight } from '../support/player.ts';

test.use({ world: ARENA });

test("a script's colour is the one that is drawn", async ({ openPlayer }) => {
  const player = await openPlayer({ name: 'Ada' });
  const dummy: Sight = { at: [1.5, 0.5, -4], from: [0, 0.2, 3], size: [0.6, 0.6] };
  await expect(player.page.locator('.nameplate')).toBeAttached();
  expect((await player.look(dummy)).share(hasHue(120))).toBeGreaterThan(0.9);
  await pressPad(player.page, PAD.rb);
  await expect(player.page.locator('[data-id=coins] strong')).toHaveText('1');
  expect((await player.look(dummy)).share(hasHue(0))).toBeGreaterThan(0.9);
});
