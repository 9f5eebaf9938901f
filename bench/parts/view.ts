import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import type { FrameReport } from '../../web/render/report.ts';
import { walls } from '../crowd/world.ts';
import { enter, openBrowser, untilReport } from '../harness/browser.ts';
import { Server } from '../harness/darkwind.ts';
import type { Part } from '../harness/part.ts';
import { BUNDLED_WORLD, scratchFolder } from '../harness/paths.ts';
import { scriptMsPerFrame } from '../harness/script-time.ts';
import { atLeast, atMost, under } from '../harness/table.ts';
import { settle } from '../harness/window.ts';

const FEW_BOTS = 2;
/** Small enough to be seen whole; too high for bots, who never jump, and too low to stop the camera. */
const PEN = { side: 6, height: 0.8 };
const ZOOM_OUT_PIXELS = 2000;

/** The bundled game, with an unseen pen around its spawn. */
function writePennedGame(folder: string): string {
  cpSync(join(dirname(BUNDLED_WORLD), 'models'), join(folder, 'models'), { recursive: true });
  const world = JSON.parse(readFileSync(BUNDLED_WORLD, 'utf8'));
  const entry = world.places.find(({ id }: { id: string }) => id === world.entry);
  entry.objects.push(...walls(entry.spawn.position, PEN.side, PEN.height).map((wall) => ({ ...wall, visible: false })));
  const file = join(folder, 'world.json');
  writeFileSync(file, JSON.stringify(world));
  return file;
}

/**
 * Runs in the workers. A software GPU draws a crowd about once a second, a pace at which script is never warm. Every
 * call is still made, but each draws one triangle.
 */
function shortenDraws(): void {
  const { prototype } = GPURenderPassEncoder;
  for (const name of ['draw', 'drawIndexed'] as const) {
    const draw = prototype[name];
    prototype[name] = function (_vertices: number, _instances?: number, ...rest: (number | undefined)[]) {
      return Reflect.apply(draw, this, [3, 1, ...rest]);
    };
  }
}

async function frameWith(page: Page, bots: number): Promise<FrameReport> {
  await untilReport(page, `${bots} bots are known`, ({ frame }) => frame?.census.actors === bots);
  await settle();
  return (await untilReport(page, 'a frame is drawn', ({ frame }) => frame)).frame as FrameReport;
}

export const view: Part = {
  summary: 'A browser in the bundled game, with 200 bots in view',
  needs: ['product'],
  async run({ players = 200, seconds }) {
    using scratch = scratchFolder();
    await using server = await Server.start(writePennedGame(scratch.path), 'any');
    await using browser = await openBrowser(join(scratch.path, 'profile'));
    const page = await enter(browser, `${server.url}/?quality=low&backend=webgpu&placement=worker`);
    await Promise.all(page.workers().map((worker) => worker.evaluate(shortenDraws)));
    await page.mouse.move(240, 150);
    await page.mouse.wheel(0, ZOOM_OUT_PIXELS);

    await server.admit(FEW_BOTS);
    const few = await frameWith(page, FEW_BOTS);
    const { ms: quiet } = await scriptMsPerFrame(page, seconds);
    await server.admit(players - FEW_BOTS);
    const many = await frameWith(page, players);
    const { ms, frames } = await scriptMsPerFrame(page, seconds);

    const drawn = (many.census.paletteMatrices - few.census.paletteMatrices) / many.census.rigMatrices + FEW_BOTS;
    const beside = { name: `With ${FEW_BOTS} bots`, value: few.draws };
    return [
      { measure: 'Bots drawn', value: drawn, target: atLeast(players) },
      { measure: 'Draws', value: many.draws, beside, target: atMost(1) },
      { measure: 'Script time a frame', value: ms.engine + ms.renderer + ms.page, unit: 'ms', target: under(4) },
      { measure: "Of that, in the engine's worker", value: ms.engine, unit: 'ms' },
      { measure: "In the renderer's worker", value: ms.renderer, unit: 'ms' },
      { measure: 'On the page', value: ms.page, unit: 'ms' },
      { measure: `In all, with ${FEW_BOTS} bots`, value: quiet.engine + quiet.renderer + quiet.page, unit: 'ms' },
      { measure: 'Frames a second', value: frames / seconds },
    ];
  },
};
