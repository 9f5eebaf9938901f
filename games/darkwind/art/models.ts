// Names every model. Each function in SCENERY becomes a file of that name.

import { CRITTERS } from './critters/figure.ts';
import { critterModel } from './critters/model.ts';
import { ferryman, keeper } from './folk/figures.ts';
import { folkModel } from './folk/model.ts';
import { staticModel } from './glb.ts';
import { writeGlb } from './rig.ts';
import * as beacon from './scenery/beacon.ts';
import { cottage } from './scenery/cottage.ts';
import { Dice } from './scenery/dice.ts';
import * as fixtures from './scenery/fixtures.ts';
import * as furniture from './scenery/furniture.ts';
import * as household from './scenery/household.ts';
import * as land from './scenery/land.ts';
import { balustrade, brickwork, flagstones, plaza, wall } from './scenery/masonry.ts';
import * as plants from './scenery/plants.ts';
import * as skyline from './scenery/skyline.ts';
import * as waterside from './scenery/waterside.ts';
import type { Shape } from './shapes.ts';
import { traveler } from './traveler/model.ts';

const SCENERY: Record<string, (dice: Dice) => Shape[]> = {
  ...{ balustrade, brickwork, cottage, flagstones, plaza, wall },
  ...beacon,
  ...fixtures,
  ...household,
  ...land,
  ...skyline,
  ...waterside,
  ...furniture,
  ...plants,
};

export const MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildModels(): Promise<Map<string, Uint8Array>> {
  const files = new Map([['traveler.glb', await writeGlb(traveler())]]);
  for (const name of ['fox', 'hare'] as const)
    files.set(`${name}.vrm`, await writeGlb(critterModel(name, CRITTERS[name])));
  for (const [name, build] of Object.entries({ ferryman, keeper })) {
    files.set(`${name}.glb`, await writeGlb(folkModel(build())));
  }
  for (const [name, build] of Object.entries(SCENERY)) {
    files.set(`${name}.glb`, await writeGlb(staticModel(build(new Dice()))));
  }
  return files;
}
