// Names every model. Each function in SCENERY becomes a file of that name.

import { NodeIO } from '@gltf-transform/core';
import { staticModel } from './glb.ts';
import { cottage } from './scenery/cottage.ts';
import { Dice } from './scenery/dice.ts';
import * as fixtures from './scenery/fixtures.ts';
import * as furniture from './scenery/furniture.ts';
import { balustrade, brickwork, facing, flagstones, plaza, wall } from './scenery/masonry.ts';
import * as plants from './scenery/plants.ts';
import type { Shape } from './shapes.ts';
import { traveler } from './traveler/model.ts';

const SCENERY: Record<string, (dice: Dice) => Shape[]> = {
  ...{ balustrade, brickwork, cottage, facing, flagstones, plaza, wall },
  ...fixtures,
  ...furniture,
  ...plants,
};

export const MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildModels(): Promise<Map<string, Uint8Array>> {
  const io = new NodeIO();
  const files = new Map([['traveler.glb', await io.writeBinary(traveler())]]);
  for (const [name, build] of Object.entries(SCENERY)) {
    files.set(`${name}.glb`, await io.writeBinary(staticModel(build(new Dice()))));
  }
  return files;
}
