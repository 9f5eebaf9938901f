import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeMedia } from '../../../games/darkwind/art/media-files.ts';
import { SAMPLE_RATE } from '../../../games/darkwind/art/synthesis.ts';
import { MAX_VOICES } from '../../../web/audio/mixer.ts';
import { expect, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { entryObjects, writeEditedWorld } from '../support/world.ts';

const SILENT = 1e-4;
const AUDIBLE = 2e-3;

interface Heard {
  state: string;
  left: number;
  right: number;
  mostVoices: number;
  /** In Hz: those of the tests' own tones that can be heard. */
  tones: number[];
}

/** Taps what the page sends to the speakers. `listen()` gives each ear's RMS over the last third of a second. */
function tapSpeakers(): void {
  const { connect } = AudioNode.prototype;
  const { start } = AudioBufferSourceNode.prototype;
  let [voices, mostVoices] = [0, 0];
  AudioBufferSourceNode.prototype.start = function (...when): void {
    mostVoices = Math.max(mostVoices, ++voices);
    this.addEventListener('ended', () => voices--);
    start.apply(this, when);
  };
  Object.assign(window, { listen: () => ({ state: 'none' }) });
  AudioNode.prototype.connect = function (this: AudioNode, ...target: [AudioNode]) {
    const { context } = this;
    if (target[0] === context.destination) {
      const splitter = this.connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
      const ears = [0, 1].map(
        (ear) => splitter.connect(new AnalyserNode(context, { fftSize: 8192 }), ear) as AnalyserNode,
      );
      const rms = (ear: AnalyserNode): number => {
        const samples = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(samples);
        return Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);
      };
      const listen = (): object => {
        const [left, right] = ears.map(rms);
        const decibels = new Float32Array(4096);
        ears[0]?.getFloatFrequencyData(decibels);
        const levelAt = (hertz: number): number => decibels[Math.round((8192 * hertz) / context.sampleRate)] ?? -200;
        const tones = [500, 1000, 2000, 3000, 4000].filter(
          (hertz) => levelAt(hertz) > Math.max(-70, levelAt(hertz * 1.1) + 15),
        );
        return { state: context.state, left, right, mostVoices, tones };
      };
      Object.assign(window, { listen });
    }
    return Reflect.apply(connect, this, target);
  } as typeof connect;
}

test('sounds come from where they are, and only when they should', async ({ openPlayer, server, scratch }) => {
  const bells = Array.from({ length: 32 }, () => ({ sound: 'bell' }));
  const file = writeEditedWorld(join(scratch, 'sounding'), (world) => {
    const toll = { id: 'toll', clip: 'walk', markers: [{ at: 0.5, sound: 'bell' }] };
    Object.assign(world, { cues: [toll], emotes: [{ cue: 'toll' }] });
    entryObjects(world).push(
      { id: 'hive', position: [-4, 2, 10], sound: { kind: 'hum', volume: 1, range: 9 } },
      { id: 'belfry', position: [9, 1, 6], interactions: [{ id: 'ring', prompt: 'Ring', effects: bells }] },
    );
  });
  expect(await server.apply(file)).toMatchObject({ code: 0 });
  const player = await openPlayer({
    name: 'Ada',
    prepare: (page) => page.addInitScript(tapSpeakers),
  });
  const { page } = player;
  const listen = (): Promise<Heard> => page.evaluate('listen()');
  const hears = (what: string, condition: (heard: Heard) => boolean): Promise<void> =>
    expect.poll(async () => condition(await listen()), { message: what, intervals: [100] }).toBe(true);
  const isSilent = ({ state, left, right }: Heard): boolean => state === 'running' && left + right < SILENT;

  await test.step('after a reload, nothing starts before a gesture', async () => {
    await player.reload();
    expect(await listen()).toEqual({ state: 'none' });
    await page.keyboard.press('ShiftLeft');
  });

  await hears('the hum on the left', ({ left, right }) => left > AUDIBLE && left > 2 * right);

  await test.step('a hidden tab is silent, and so is a volume of nothing', async () => {
    await player.setHidden(true);
    await hears('suspended', ({ state }) => state === 'suspended');
    await player.setHidden(false);
    await hears('running', ({ state }) => state === 'running');
    await page.keyboard.press('Escape');
    await page.getByLabel('Volume', { exact: true }).press('Home');
    await hears('suspended', ({ state }) => state === 'suspended');
    await page.getByLabel('Volume', { exact: true }).press('End');
    await page.keyboard.press('Escape');
  });

  await player.walkTo(-8, 6);
  await hears('the hum on the right', ({ left, right }) => right > AUDIBLE && right > 2 * left);
  await player.walkTo(9, 6);
  await hears('nothing, far from it', isSilent);
  await player.pacing(() => hears('footsteps', ({ left, right }) => Math.min(left, right) > AUDIBLE), 0.5);
  await player.walkTo(9, 6);

  await test.step('a peal of bells is heard, with no more voices than the limit', async () => {
    await hears('nothing again', isSilent);
    for (let peal = 0; peal < 2; peal++) {
      await player.act('Ring');
      await hears('bells', ({ left, right }) => Math.min(left, right) > 10 * AUDIBLE);
    }
    await player.walkTo(7, 6);
    expect((await listen()).mostVoices).toBe(MAX_VOICES);
  });

  await test.step("a cue's marker is heard", async () => {
    await hears('nothing once more', isSilent);
    await page.keyboard.press('KeyT');
    await expect(page.getByRole('dialog', { name: 'Emotes' })).toBeVisible();
    await page.keyboard.press('Digit1');
    await hears('its bell', ({ left, right }) => Math.min(left, right) > AUDIBLE);
  });
});

test('sound files play as music, loops, effects and footsteps, each under its own volume', async ({
  openPlayer,
  server,
  scratch,
}) => {
  const tone = (hertz: number, seconds: number) => () =>
    Float32Array.from(
      { length: seconds * SAMPLE_RATE },
      (_, at) => 0.3 * Math.sin((2 * Math.PI * hertz * at) / SAMPLE_RATE),
    );
  const sounds = {
    'theme.mp3': tone(500, 40),
    'duel.ogg': tone(1000, 40),
    'engine.ogg': tone(2000, 1),
    'horn.wav': tone(3000, 2),
    'squeak.mp3': tone(4000, 0.3),
  };
  writeMedia(pathToFileURL(join(scratch, 'world.json')), { images: {}, sounds });
  const sounding = (theme: string): string =>
    writeEditedWorld(scratch, (world) => {
      world.sounds = Object.keys(sounds).map((file) => ({ id: file.split('.')[0], file }));
      Object.assign(world.places[0] ?? {}, { music: { sound: theme, fade: 3 }, footsteps: 'squeak' });
      entryObjects(world).push(
        { id: 'arena', position: [9, 1, 6], music: { sound: 'duel', fade: 3, size: [5, 4, 5] } },
        { id: 'mill', position: [12, 1, 6], sound: { kind: 'engine', volume: 1, range: 9 } },
        {
          id: 'bugle',
          position: [9, 1, 6],
          interactions: [{ id: 'blow', prompt: 'Blow', effects: [{ sound: 'horn' }] }],
        },
      );
    });
  expect(await server.apply(sounding('theme'))).toMatchObject({ code: 0 });
  const streamed = new Set<string>();
  const player = await openPlayer({
    name: 'Ada',
    prepare: (page) => {
      page.on(
        'request',
        (request) => request.resourceType() === 'media' && streamed.add(new URL(request.url()).search),
      );
      return page.addInitScript(tapSpeakers);
    },
  });
  const { page } = player;
  const tones = () => expect.poll(async () => (await page.evaluate<Heard>('listen()')).tones, { intervals: [50] });
  const slide = async (slider: string, key: string): Promise<void> => {
    await page.keyboard.press('Escape');
    await page.getByLabel(slider, { exact: true }).press(key);
    await Picture.of(page, 'volumes');
    await page.keyboard.press('Escape');
  };

  await tones().toEqual([500]);
  expect([...streamed]).toEqual(['?sound=mpeg']);
  await player.pacing(() => tones().toContain(4000), 0.5);
  await Promise.all([player.walkTo(9, 6), tones().toEqual(expect.arrayContaining([500, 1000]))]);
  await tones().toEqual([1000, 2000]);
  await player.act('Blow');
  await tones().toContain(3000);
  await slide('Music', 'Home');
  await tones().toEqual([2000]);
  await slide('Ambience', 'Home');
  await slide('Music', 'End');
  await tones().toEqual([1000]);

  await player.walkTo(0, 6);
  await tones().toEqual([500]);
  expect(await server.apply(sounding('horn'))).toMatchObject({ code: 0 });
  await tones().toEqual([3000]);
});
