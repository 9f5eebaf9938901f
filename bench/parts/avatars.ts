import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Page } from '@playwright/test';
import { CRITTERS } from '../../games/darkwind/art/critters/figure.ts';
import { critterModel } from '../../games/darkwind/art/critters/model.ts';
import { writeGlb } from '../../games/darkwind/art/rig.ts';
import { enter, untilReport } from '../harness/browser.ts';
import { Server } from '../harness/darkwind.ts';
import { BACKENDS, framesOver, Graphics, gpuFigures, keepPicture } from '../harness/graphics.ts';
import type { Part } from '../harness/part.ts';
import { scratchFolder } from '../harness/paths.ts';
import { scriptCost } from '../harness/script-cost.ts';
import { atLeast, atMost, type Figure } from '../harness/table.ts';
import { settle } from '../harness/window.ts';
import { writePennedGame, ZOOM_OUT_PIXELS } from './view.ts';

const AVATARS = 8;
const FEW = 32;

/** Adds the files in DW_BENCH_AVATARS, with a colon between them, and critters for the rest. Gives the bots' flags. */
async function offerAvatars(folder: string, file: string): Promise<string[]> {
  const world = JSON.parse(readFileSync(file, 'utf8'));
  const given = process.env.DW_BENCH_AVATARS?.split(':') ?? [];
  const critters = Object.values(CRITTERS);
  const ids = Array.from({ length: AVATARS }, (_, index) => `avatar-${index}`);
  for (const [index, id] of ids.entries()) {
    const [source, critter = CRITTERS.fox] = [given[index], critters[index % critters.length]];
    const name = source ? basename(source) : `${id}.vrm`;
    const unlike = { ...critter, girth: critter.girth + index / 200 };
    if (source) cpSync(source, join(folder, name));
    else writeFileSync(join(folder, name), await writeGlb(critterModel(id, unlike)));
    world.models.push({ id, file: name });
  }
  writeFileSync(file, JSON.stringify({ ...world, avatars: ids.map((id) => ({ id, model: id })) }));
  return ids.flatMap((id) => ['--avatar', id]);
}

async function lookAt(page: Page, players: number): Promise<void> {
  await page.mouse.move(240, 150);
  await page.mouse.wheel(0, ZOOM_OUT_PIXELS);
  await untilReport(
    page,
    `${players} bots are dressed`,
    ({ frame }) => frame?.census.actors === players && frame.census.avatars > AVATARS,
  );
  await settle();
}

export const avatars: Part = {
  summary: 'A browser in the bundled game, with 256 travelers of 8 avatars in view',
  needs: ['product'],
  async run({ players = 255, seconds }) {
    using scratch = scratchFolder();
    const file = writePennedGame(scratch.path);
    const flags = await offerAvatars(scratch.path, file);
    await using graphics = await Graphics.open();
    const figures: Figure[] = [];
    for (const backend of BACKENDS) {
      await using server = await Server.start(file, 'any');
      await using visitor = await graphics.visitor();
      await server.admit(FEW, flags);
      const page = await enter(visitor, `${server.url}/?quality=high&backend=${backend}`);
      await lookAt(page, FEW);
      const few = await framesOver(page, 1);
      await server.admit(players - FEW, flags);
      await lookAt(page, players);
      const [script, frames] = [await scriptCost(page, seconds), await framesOver(page, seconds)];
      const { frame } = await untilReport(page, 'a frame is drawn', ({ frame }) => frame);
      await keepPicture(page, `avatars-${backend}`);
      figures.push(
        { measure: `${backend}: plain figures`, value: frame?.census.figures ?? players, target: atMost(0) },
        { measure: `${backend}: frames a second`, value: frames.perSecond, target: atLeast(59) },
        { measure: `${backend}: draws`, value: frames.draws, beside: { name: `with ${FEW}`, value: few.draws } },
        { measure: `${backend}: triangles`, value: frames.triangles },
        { measure: `${backend}: script a frame`, value: script.all, unit: 'ms' },
        { measure: `${backend}: of that, the engine's`, value: script.engine, unit: 'ms' },
      );
      await page.goto(`${page.url()}&timing=gpu`);
      await lookAt(page, players);
      figures.push(...gpuFigures(backend, await framesOver(page, 1)));
    }
    return figures;
  },
};
