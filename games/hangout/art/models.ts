// Run this to rewrite ../models: ./dw exec node games/hangout/art/models.ts

import { writeFile } from 'node:fs/promises';
import { CRITTERS } from '../../darkwind/art/critters/figure.ts';
import { critterModel } from '../../darkwind/art/critters/model.ts';
import { staticModel } from '../../darkwind/art/glb.ts';
import { writeGlb } from '../../darkwind/art/rig.ts';
import { Dice } from '../../darkwind/art/scenery/dice.ts';
import { festoon, lamp } from '../../darkwind/art/scenery/fixtures.ts';
import { fir, maple, oak, shrub } from '../../darkwind/art/scenery/plants.ts';
import { copse, moon, stars } from '../../darkwind/art/scenery/skyline.ts';
import { cloaked, dressed } from '../../darkwind/art/traveler/model.ts';
import * as furnishings from './furnishings.ts';

export const MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildModels(): Promise<Map<string, Uint8Array>> {
  const files = new Map([['patron.glb', await writeGlb(dressed(cloaked()))]]);
  for (const [name, critter] of Object.entries(CRITTERS))
    files.set(`${name}.vrm`, await writeGlb(critterModel(name, critter)));
  for (const [name, build] of Object.entries({
    copse,
    festoon,
    fir,
    lamp,
    maple,
    moon,
    oak,
    shrub,
    stars,
    ...furnishings,
  })) {
    const dashed = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    files.set(`${dashed}.glb`, await writeGlb(staticModel(build(new Dice()))));
  }
  return files;
}

if (import.meta.main) {
  for (const [file, bytes] of await buildModels()) await writeFile(new URL(file, MODELS_FOLDER), bytes);
}
