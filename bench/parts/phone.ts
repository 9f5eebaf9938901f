import type { Page } from '@playwright/test';
import { reportOf } from '../harness/browser.ts';
import { Server } from '../harness/darkwind.ts';
import { enterWhole, type Frames, framesDuring, Graphics, keepPicture } from '../harness/graphics.ts';
import type { Part } from '../harness/part.ts';
import { inRepository } from '../harness/paths.ts';
import { slowDown, timeOfFixedWork } from '../harness/slowing.ts';
import { atLeast, atMost, type Figure } from '../harness/table.ts';
import { waitSeconds } from '../harness/window.ts';
import { LOW_BUDGETS } from '../town/budgets.ts';
import { LARGE_TOWN, ServedTown } from '../town/scene.ts';

const GAMES = ['darkwind', 'dungeon', 'hangout', 'race', 'engine-zoo', 'starter'];
const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 3, hasTouch: true };
/** Ten times a second. */
const TURN_PIXELS = 20;
const SLOWING = 4;
const MIB = 2 ** 20;

/** Walks on while the camera turns, so that it sees all around. */
async function roam(page: Page, seconds: number): Promise<Frames> {
  const { mouse } = page;
  await page.keyboard.down('KeyW');
  await mouse.move(PHONE.viewport.width / 2, PHONE.viewport.height / 2);
  await mouse.down();
  return framesDuring(page, async () => {
    for (let step = 0; step < 10 * seconds; step++)
      await Promise.all([
        mouse.move(PHONE.viewport.width / 2 + TURN_PIXELS * step, PHONE.viewport.height / 2),
        waitSeconds(0.1),
      ]);
  });
}

async function measure(graphics: Graphics, name: string, url: string, seconds: number): Promise<Figure[]> {
  await using visitor = await graphics.visitor(PHONE);
  // What every phone has.
  const page = await enterWhole(visitor, `${url}/?quality=low&backend=webgl2`);
  await keepPicture(page, `phone-${name}`);
  const usualMs = Math.min(await timeOfFixedWork(page), await timeOfFixedWork(page));
  await using _slowed = await slowDown(graphics.browser, SLOWING);
  const frames = await roam(page, seconds);
  const slowed = (await timeOfFixedWork(page)) / usualMs;
  const wasmBytes = (await reportOf(page)).status?.memoryBytes ?? Number.NaN;
  return [
    { measure: `${name}: times slower, by a fixed sum`, value: slowed },
    { measure: `${name}: frames a second`, value: frames.perSecond, target: atLeast(LOW_BUDGETS.framesPerSecond) },
    { measure: `${name}: draws`, value: frames.draws, target: atMost(LOW_BUDGETS.draws) },
    { measure: `${name}: triangles`, value: frames.triangles, target: atMost(LOW_BUDGETS.triangles) },
    {
      measure: `${name}: graphics memory`,
      value: frames.gpuBytes / MIB,
      unit: 'MiB',
      target: atMost(LOW_BUDGETS.gpuMib),
    },
    {
      measure: `${name}: the engine's memory`,
      value: wasmBytes / MIB,
      unit: 'MiB',
      target: atMost(LOW_BUDGETS.engineMib),
    },
  ];
}

export const phone: Part = {
  summary: "The bundled games and the large town at `low`, on a phone's screen, with the CPU slowed four times",
  needs: ['product'],
  async run({ seconds }) {
    await using graphics = await Graphics.open();
    const figures: Figure[] = [];
    for (const game of GAMES) {
      await using server = await Server.start(inRepository(`games/${game}/world.json`), 'any');
      figures.push(...(await measure(graphics, game, server.url, seconds)));
    }
    await using served = await ServedTown.start(LARGE_TOWN);
    return [...figures, ...(await measure(graphics, 'town', served.server.url, seconds))];
  },
};
