import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { CROWD_WORLD } from '../crowd/world.ts';
import { enter, untilReport } from '../harness/browser.ts';
import { type BotsReport, type Load, Server } from '../harness/darkwind.ts';
import { compare, convertToWav, eavesdrop, type Match, microphoneFlags } from '../harness/eavesdrop.ts';
import { type Part, paceFigures, playFigures } from '../harness/part.ts';
import { inRepository, scratchFolder } from '../harness/paths.ts';
import { RoughLine } from '../harness/rough-line.ts';
import { atMost, exactly, type Figure } from '../harness/table.ts';
import { settle, waitSeconds, watchRates } from '../harness/window.ts';

const TALKING_SHARE = 0.1;
const SPEECH = inRepository('../shared/art/sound/speech-5703-47212-0000.ogg');
const COMPARED_SECONDS = 3;

interface Talk extends Load, BotsReport {
  voiceKbPerClient: number;
  skipped: number;
}

async function runTalk(players: number, talking: number, seconds: number): Promise<Talk> {
  await using server = await Server.start();
  const bots = await server.admit(players, ['--talk', talking]);
  await settle();
  const endWindow = await server.beginWindow(bots);
  const rates = await watchRates(async () => ({ sent: (await server.metrics()).total('voice_sent_bytes_total') }));
  await waitSeconds(seconds);
  const voiceKbPerClient = (await rates()).sent / players / 1000;
  const skipped = (await server.metrics()).total('voice_skipped_total');
  return { ...(await endWindow()), ...(await bots.finish<BotsReport>()), voiceKbPerClient, skipped };
}

export const voice: Part = {
  summary: '500 players in one room, of whom 50 talk without a pause, beside the same room in silence',
  needs: ['darkwind'],
  async run({ players = 500, seconds }) {
    const talking = Math.ceil(players * TALKING_SHARE);
    const quiet = await runTalk(players, 0, seconds);
    const loud = await runTalk(players, talking, seconds);
    return [
      {
        measure: `Server CPU, ${talking} of ${players} talking`,
        value: loud.cpu,
        unit: 'ms/s',
        beside: { name: 'Quiet', value: quiet.cpu },
        target: atMost(2),
      },
      { measure: 'Voices to each listener', value: loud.voiceKbPerClient, unit: 'kB/s', target: atMost(25) },
      { measure: 'Batches that listeners were too slow for', value: loud.skipped, target: exactly(0) },
      ...paceFigures(loud),
      { measure: "The bots' own CPU", value: loud.botsCpu, unit: 'ms/s', target: atMost(1000) },
      ...playFigures(loud),
    ];
  },
};

/** The crowd's world, with an action that leads to a private booth, so that the listener hears only the speaker. */
function writeWorld(folder: string): string {
  const world = JSON.parse(readFileSync(CROWD_WORLD, 'utf8'));
  world.actions = [{ id: 'rise', key: 'B' }];
  world.scripts = [{ id: 'lift', file: 'lift.js' }];
  world.places[0].objects.push({ id: 'lift', script: { id: 'lift' } });
  world.places[0].objects.push({ id: 'booth', position: [0, 51, 0], voice: { size: [9, 9, 9] } });
  world.places[0].objects.push({ id: 'booth-floor', shape: 'box', position: [0, 49.5, 0], scale: [9, 1, 9] });
  const onAction = 'action({ player }) { player.teleport([0, 50, 0]); }';
  writeFileSync(
    join(folder, 'lift.js'),
    `import { script } from 'darkwind';\nexport default script({ on: { ${onAction} } });`,
  );
  writeFileSync(join(folder, 'world.json'), JSON.stringify(world));
  return join(folder, 'world.json');
}

function figuresOf(when: string, { delayMs, devicesMs, likeness }: Match, targetMs?: number): Figure[] {
  return [
    {
      measure: `Mouth to ear, ${when}`,
      value: delayMs + devicesMs,
      unit: 'ms',
      target: targetMs ? atMost(targetMs) : undefined,
    },
    { measure: '… of which the devices', value: devicesMs, unit: 'ms' },
    { measure: '… its likeness to what was said', value: likeness },
  ];
}

export const speech: Part = {
  summary: "Real speech from one browser's microphone to another's speakers: alone, on a rough line, and in that room",
  needs: ['product'],
  async run({ players = 500 }) {
    using scratch = scratchFolder();
    const wav = process.env.DW_SPEECH ?? join(scratch.path, 'speech.wav');
    if (!process.env.DW_SPEECH) convertToWav(SPEECH, wav);
    await using server = await Server.start(writeWorld(scratch.path));
    using line = await RoughLine.before(server.url);
    const { forBenchmarks } = await import('../../tests/browser/support/chromium.ts');
    await using browser = await chromium.launch({ ...forBenchmarks, args: ['--disable-gpu', ...microphoneFlags(wav)] });
    const come = async (origin: string): Promise<Page> => {
      const context = await browser.newContext({ viewport: { width: 480, height: 300 } });
      await context.addInitScript(eavesdrop);
      const page = await enter(context, `${origin}/?draw=never&fps=10`);
      await page.keyboard.press('KeyB');
      await untilReport(page, 'the traveler is in the booth', ({ status }) => (status?.position[1] ?? 0) > 50);
      return page;
    };
    const [speaker, listener] = [await come(server.url), await come(line.url)];
    await speaker.keyboard.press('KeyM');
    const listen = async (seconds: number): Promise<Match> => {
      await waitSeconds(seconds);
      return compare(speaker, listener, COMPARED_SECONDS);
    };

    const figures = figuresOf('alone', await listen(8), 150);
    line.jitterMs = 80;
    figures.push(...figuresOf('with 80 ms of jitter', await listen(7)));
    line.jitterMs = 0;
    line.stall(1000);
    figures.push(...figuresOf('from 3 to 6 s after a stall of 1 s', await listen(7), 150));
    await server.admit(players, ['--talk', Math.ceil(players * TALKING_SHARE)]);
    return [...figures, ...figuresOf(`among ${players}`, await listen(8), 150)];
  },
};
