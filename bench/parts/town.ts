import type { Page } from '@playwright/test';
import { enter, untilReport } from '../harness/browser.ts';
import {
  BACKENDS,
  enterWhole,
  framesDuring,
  framesOver,
  Graphics,
  gpuFigures,
  keepPicture,
  untilWhole,
} from '../harness/graphics.ts';
import { Meter } from '../harness/meter.ts';
import type { Part } from '../harness/part.ts';
import { scriptCost } from '../harness/script-cost.ts';
import { atLeast, atMost, exactly, type Figure } from '../harness/table.ts';
import { settle } from '../harness/window.ts';
import { KIT_MODELS } from '../town/kit.ts';
import { LARGE_TOWN, OVERLOOK, ServedTown, SMALL_TOWN } from '../town/scene.ts';
import type { TownObject } from '../town/world.ts';

const LAMPS = 900;
const LAMPS_LIT = { high: 256, low: 32 };

function overlook(page: Page): Promise<void> {
  return page.evaluate((camera) => window.darkwind.draw({ camera }), structuredClone(OVERLOOK) as never);
}

/** Down the alley at a run, which loads and drops cells as it goes. */
async function running<T>(page: Page, measure: () => Promise<T>): Promise<T> {
  for (const key of ['ShiftLeft', 'KeyW']) await page.keyboard.down(key);
  const measured = await measure();
  for (const key of ['ShiftLeft', 'KeyW']) await page.keyboard.up(key);
  return measured;
}

async function viewFigures(page: Page, scene: string, seconds: number): Promise<Figure[]> {
  const script = await scriptCost(page, seconds);
  const frames = await framesOver(page, seconds);
  await keepPicture(page, `town-${scene.replace(/\W+/g, '-')}`);
  return [
    { measure: `${scene}: frames a second`, value: frames.perSecond, target: atLeast(59) },
    { measure: `${scene}: longest gap`, value: frames.longestGapMs, unit: 'ms' },
    { measure: `${scene}: triangles`, value: frames.triangles / 1e6, unit: 'M', target: atMost(1.5) },
    { measure: `${scene}: draws`, value: frames.draws },
    { measure: `${scene}: script a frame`, value: script.all, unit: 'ms', target: atMost(4) },
    { measure: `${scene}: of that, the renderer's`, value: script.renderer, unit: 'ms' },
    { measure: `${scene}: garbage a frame`, value: script.garbageKb, unit: 'kB' },
  ];
}

/** A browser asks for Brotli only of a secure origin, which the meter's is. */
async function bytesUntilPlayable(graphics: Graphics, url: string): Promise<Figure[]> {
  using meter = await Meter.before(url);
  await using visitor = await graphics.visitor();
  let playable = Number.NaN;
  // Counted at the first frame itself, since further cells are then already on their way.
  await visitor.exposeFunction('notePlayable', () => (playable = meter.read().bytes));
  await visitor.addInitScript(`{ const poll = setInterval(() => {
    if (window.frameLog.length === 0) return;
    clearInterval(poll);
    notePlayable();
  }, 2); }`);
  await enterWhole(visitor, `${meter.url}/?quality=high`);
  return [
    { measure: 'Transferred until it is playable', value: playable / 1e6, unit: 'MB', target: atMost(3) },
    { measure: 'Until all in sight has come', value: meter.read().bytes / 1e6, unit: 'MB' },
  ];
}

export const town: Part = {
  summary: 'A browser in a town of 100,000 objects',
  needs: ['product'],
  async run({ seconds }) {
    await using served = await ServedTown.start(LARGE_TOWN);
    await using graphics = await Graphics.open();
    const figures = await bytesUntilPlayable(graphics, served.server.url);
    for (const backend of BACKENDS) {
      await using visitor = await graphics.visitor();
      const page = await enterWhole(visitor, `${served.server.url}/?quality=high&backend=${backend}`);
      await overlook(page);
      figures.push(...(await viewFigures(page, `${backend}, from above`, seconds)));
      await page.evaluate(() => window.darkwind.draw());
      figures.push(...(await running(page, () => viewFigures(page, `${backend}, running`, seconds))));
    }
    return figures;
  },
};

export const peer: Part = {
  summary: "Towns of 10,000 and 100,000 objects beside plain three.js, with the display's cap off",
  needs: ['product'],
  async run({ seconds, alone }) {
    await using graphics = await Graphics.open({ isCapped: false });
    const figures: Figure[] = [];
    for (const objects of [SMALL_TOWN, LARGE_TOWN]) {
      await using served = await ServedTown.start(objects);
      const scene = objects.toLocaleString('en');
      await using visitor = await graphics.visitor();
      const page = await enterWhole(visitor, `${served.server.url}/?quality=high&backend=webgpu&timing=gpu`);
      await overlook(page);
      const frames = await framesOver(page, seconds);
      await page.close();
      // In software, one of its frames takes minutes.
      const plain = alone || !graphics.hasGpu ? null : await served.drawInPlainThree(visitor, 'webgpu', seconds);
      const beside = (value?: number) => (value === undefined ? undefined : { name: 'three.js', value });
      const target = plain && objects === LARGE_TOWN ? atLeast(2) : undefined;
      figures.push(
        { measure: `${scene}: frames a second`, value: frames.perSecond, beside: beside(plain?.perSecond), target },
        { measure: `${scene}: triangles`, value: frames.triangles, beside: beside(plain?.triangles) },
        ...gpuFigures(scene, frames),
      );
    }
    return figures;
  },
};

export const lamps: Part = {
  summary: `A town at night, with ${LAMPS} lamps`,
  needs: ['product'],
  async run({ seconds }) {
    await using served = await ServedTown.start(SMALL_TOWN, LAMPS);
    await using graphics = await Graphics.open();
    const figures: Figure[] = [];
    for (const [quality, lit] of Object.entries(LAMPS_LIT)) {
      await using visitor = await graphics.visitor();
      const page = await enterWhole(visitor, `${served.server.url}/?quality=${quality}&timing=gpu`);
      await keepPicture(page, `lamps-${quality}-street`);
      await overlook(page);
      const frames = await framesOver(page, seconds);
      await keepPicture(page, `lamps-${quality}`);
      figures.push(
        { measure: `${quality}: lamps lit`, value: frames.lights, target: exactly(lit) },
        { measure: `${quality}: frames a second`, value: frames.perSecond, target: atLeast(59) },
        ...gpuFigures(quality, frames),
      );
    }
    return figures;
  },
};

export const swap: Part = {
  summary: 'What a live revision costs a browser in a town of 10,000 objects',
  needs: ['product'],
  async run() {
    await using served = await ServedTown.start(SMALL_TOWN);
    await using graphics = await Graphics.open();
    using meter = await Meter.before(served.server.url);
    const { objects } = served.town.places[0];
    const near = objects.find(({ position: [x, , z] }) => x === 3 && z === -9) as TownObject;
    const figures: Figure[] = [];

    for (const [turn, backend] of BACKENDS.entries()) {
      await using visitor = await graphics.visitor();
      const page = await enter(visitor, `${meter.url}/?development=1&quality=high&backend=${backend}`);
      await untilWhole(page);
      const apply = async (): Promise<void> => {
        const before = (await untilReport(page, 'it plays', ({ status }) => status)).status?.revision;
        await served.apply();
        await untilReport(page, 'the revision is live', ({ status }) => status?.revision !== before);
        await settle();
      };

      const earlier = meter.read().answers.length;
      near.position = [3, 0.1 * (turn + 1), -9];
      await apply();
      const bytes = meter
        .read()
        .answers.slice(earlier)
        .reduce((sum, answer) => sum + answer.bytes, 0);
      if (turn === 0)
        figures.push({
          measure: 'Downloaded when one object moves',
          value: bytes / 1000,
          unit: 'kB',
          target: atMost(10),
        });

      for (const [index, { id }] of served.kit.slice(KIT_MODELS + 2 * turn, KIT_MODELS + 2 * turn + 2).entries()) {
        served.town.models.push({ id, file: `models/${id}.glb` });
        objects.push({ id: `new-${id}`, model: id, position: [0, 0, -12 - 6 * index], scale: 0.3 });
        const { longestGapMs } = await framesDuring(page, apply);
        const measure = `${backend}: longest gap while a model is added, ${index === 0 ? 'like the others' : 'with a new shader'}`;
        figures.push({ measure, value: longestGapMs, unit: 'ms', target: atMost(34, '33') });
      }
    }
    return figures;
  },
};
