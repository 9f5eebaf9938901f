import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { microphoneFlags } from '../../../bench/harness/eavesdrop.ts';
import { withGraphics } from '../support/chromium.ts';
import { expect, test } from '../support/fixtures.ts';
import { BUNDLED_WORLD } from '../support/paths.ts';
import { SPEECH, SPEECH_WAV, writeSpeech } from '../support/speech.ts';

test.skip(!existsSync(SPEECH), `no sample speech: ${SPEECH} is absent`);
test.use({
  world: resolve(BUNDLED_WORLD, '../../hangout/world.json'),
  launchOptions: { ...withGraphics, args: [...(withGraphics.args ?? []), ...microphoneFlags(SPEECH_WAV)] },
});
test.beforeAll(writeSpeech);

test("on the hangout's stage, a speaker's mouth moves for those who watch, and the music waits", async ({
  openPlayer,
}) => {
  const watcher = await openPlayer({ name: 'Bo', context: { viewport: { width: 960, height: 540 } } });
  const speaker = await openPlayer({ name: 'Ada', query: { draw: 'never' } });
  const music = async () => (await watcher.report()).sound?.music.sound;
  await watcher.picture('hangout', { camera: { position: [-4, 9, 17], focus: [1, 0, -1] } });
  await expect.poll(music).toBe('nocturne');

  for (const [x, z] of [
    [0, 1],
    [0, -6],
    [4, -6.5],
    [4, -9.5],
  ])
    await speaker.walkToward(x, z);
  await speaker.standAt(0, -9.5, 180);
  const face = { at: [0, 1.82, -9.33], from: [0, 0, 1], size: [0.09, 0.09] };
  const lipsOf = async (name?: string) => (await watcher.look(face, name)).share(([r, g]) => r > 1.9 * g);
  const shut = await lipsOf('hangout-mouth-shut');

  await speaker.page.keyboard.press('KeyM');
  await expect(speaker.page.getByText('On stage: everyone here hears you')).toBeVisible();
  await expect.poll(() => lipsOf('hangout-mouth-open'), { intervals: [100] }).toBeGreaterThan(2 * shut + 0.02);
  await expect.poll(music).toBe('');
});
