// Names every model. Run this to rewrite ../models: ./dw exec node games/dungeon/art/models.ts

import { writeFile } from 'node:fs/promises';
import type { Document } from '@gltf-transform/core';
import { writeGlb } from '../../darkwind/art/rig.ts';
import { Dice } from '../../darkwind/art/scenery/dice.ts';
import type { Shape } from '../../darkwind/art/shapes.ts';
import { cloaked, dressed } from '../../darkwind/art/traveler/model.ts';
import * as creatures from './creatures.ts';
import * as effects from './effects.ts';
import * as furnishings from './furnishings.ts';
import { brassKey, coins, heart, WIELDED } from './gear.ts';
import { crags, facing, gate, pillars, shell } from './masonry.ts';
import { STONEWORK } from './palette.ts';
import * as props from './props.ts';
import { puppetModel, stillModel } from './puppet.ts';

const STILLS: Record<string, (dice: Dice) => Shape[]> = {
  ...{ coins, crags, gate, heart, brassKey, pillars, shell },
  ...effects,
  ...furnishings,
  ...props,
  ...WIELDED,
};

export const MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildModels(): Promise<Map<string, Uint8Array>> {
  const documents = new Map<string, Document>([['hero', dressed(cloaked())]]);
  for (const [name, build] of Object.entries(creatures)) documents.set(name, puppetModel(build()));
  for (const [name, build] of Object.entries(STILLS)) documents.set(name, stillModel(build(new Dice())));
  for (const [name, stonework] of Object.entries(STONEWORK)) {
    documents.set(`${name}-stones`, stillModel(facing(new Dice(), stonework)));
  }
  const files = new Map<string, Uint8Array>();
  for (const [name, document] of documents) {
    const file = `${name.replace(/[A-Z]/g, '-$&').toLowerCase()}.glb`;
    files.set(file, await writeGlb(document));
  }
  return files;
}

if (import.meta.main) {
  for (const [file, bytes] of await buildModels()) await writeFile(new URL(file, MODELS_FOLDER), bytes);
}
