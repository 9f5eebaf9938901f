import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { walls } from '../crowd/world.ts';
import { enter, untilReport } from '../harness/browser.ts';
import { Server } from '../harness/darkwind.ts';
import { BACKENDS, framesOver, Graphics, gpuFigures, keepPicture } from '../harness/graphics.ts';
import type { Part } from '../harness/part.ts';
import { BUNDLED_WORLD, scratchFolder } from '../harness/paths.ts';
import { scriptCost } from '../harness/script-cost.ts';
import { atLeast, atMost, type Figure } from '../harness/table.ts';
import { settle } from '../harness/window.ts';

/** Small enough to be seen whole; too high for bots, who never jump, and too low to stop the camera. */
const PEN = { side: 6, height: 0.8 };
export const ZOOM_OUT_PIXELS = 2000;

/** The bundled game, with an unseen pen around its spawn. */
export function writePennedGame(folder: string): string {
  cpSync(dirname(BUNDLED_WORLD), folder, { recursive: true });
  const world = JSON.parse(readFileSync(BUNDLED_WORLD, 'utf8'));
  const entry = world.places.find(({ id }: { id: string }) => id === world.entry);
  entry.objects.push(...walls(entry.spawn.position, PEN.side, PEN.height).map((wall) => ({ ...wall, visible: false })));
  const file = join(folder, 'world.json');
  writeFileSync(file, JSON.stringify(world));
  return file;
}

async function measure(page: Page, backend: string, players: number, seconds: number): Promise<Figure[]> {
  await page.mouse.move(240, 150);
  await page.mouse.wheel(0, ZOOM_OUT_PIXELS);
  await untilReport(page, `${players} bots are known`, ({ frame }) => frame?.census.actors === players);
  await settle();
  const script = await scriptCost(page, seconds);
  const frames = await framesOver(page, seconds);
  const { frame } = await untilReport(page, 'a frame is drawn', ({ frame }) => frame);
  await keepPicture(page, `garden-${backend}`);
  const drawn = (frame?.census.paletteMatrices ?? 0) / (frame?.census.rigMatrices ?? 1);
  return [
    { measure: `${backend}: travelers drawn`, value: drawn, target: atLeast(players) },
    { measure: `${backend}: frames a second`, value: frames.perSecond, target: atLeast(59) },
    { measure: `${backend}: draws`, value: frames.draws },
    { measure: `${backend}: triangles`, value: frames.triangles },
    { measure: `${backend}: script a frame`, value: script.all, unit: 'ms', target: atMost(2.5) },
    { measure: `${backend}: of that, the renderer's`, value: script.renderer, unit: 'ms', target: atMost(1.5) },
    { measure: `${backend}: the engine's`, value: script.engine, unit: 'ms' },
    { measure: `${backend}: the page's`, value: script.page, unit: 'ms' },
    { measure: `${backend}: garbage a frame`, value: script.garbageKb, unit: 'kB' },
  ];
}

export const view: Part = {
  summary: 'A browser in the bundled game, with 250 bots in view',
  needs: ['product'],
  async run({ players = 250, seconds }) {
    using scratch = scratchFolder();
    await using server = await Server.start(writePennedGame(scratch.path), 'any');
    await using graphics = await Graphics.open();
    await server.admit(players);
    const figures: Figure[] = [];
    for (const backend of BACKENDS) {
      await using visitor = await graphics.visitor();
      const page = await enter(visitor, `${server.url}/?quality=high&backend=${backend}`);
      figures.push(...(await measure(page, backend, players, seconds)));
      await page.goto(`${page.url()}&timing=gpu`);
      await untilReport(page, 'the bots are back', ({ frame }) => frame?.census.actors === players);
      await page.mouse.wheel(0, ZOOM_OUT_PIXELS);
      await settle();
      figures.push(...gpuFigures(backend, await framesOver(page, 1)));
    }
    return figures;
  },
};
