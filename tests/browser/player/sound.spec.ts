import { join } from 'node:path';
import { MAX_VOICES } from '../../../web/audio/mixer.ts';
import { expect, test } from '../support/fixtures.ts';
import { entryObjects, writeEditedWorld } from '../support/world.ts';

const SILENT = 1e-4;
const AUDIBLE = 2e-3;

interface Heard {
  state: string;
  left: number;
  right: number;
  mostVoices: number;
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
        return { state: context.state, left, right, mostVoices };
      };
      Object.assign(window, { listen });
    }
    return Reflect.apply(connect, this, target);
  } as typeof connect;
}

test('sounds come from where they are, and only when they should', async ({ openPlayer, server, scratch }) => {
  const bells = Array.from({ length: 32 }, () => ({ sound: 'bell' }));
  const file = writeEditedWorld(join(scratch, 'sounding'), (world) =>
    entryObjects(world).push(
      { id: 'hive', position: [-4, 2, 10], sound: { kind: 'hum', volume: 1, range: 9 } },
      { id: 'belfry', position: [9, 1, 6], interactions: [{ id: 'ring', prompt: 'Ring', effects: bells }] },
    ),
  );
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
    await page.getByLabel('Volume').press('Home');
    await hears('suspended', ({ state }) => state === 'suspended');
    await page.getByLabel('Volume').press('End');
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
});
