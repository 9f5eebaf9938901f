// Run this to rewrite ../models: ./dw exec node games/race/art/models.ts

import { writeFile } from 'node:fs/promises';
import type { Document } from '@gltf-transform/core';
import { CRITTERS } from '../../darkwind/art/critters/figure.ts';
import { critterModel } from '../../darkwind/art/critters/model.ts';
import { writeGlb } from '../../darkwind/art/rig.ts';
import * as furnishings from './furnishings.ts';
import { GROUND } from './ground.ts';
import * as landscape from './landscape.ts';
import { model } from './model.ts';
import * as obstacles from './obstacles.ts';
import { THEMES } from './palette.ts';
import { runner } from './runner.ts';

export const MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildModels(): Promise<Map<string, Uint8Array>> {
  const documents = new Map<string, Document>();
  for (const [name, build] of Object.entries({ runner, ...furnishings, ...landscape, ...obstacles })) {
    const dashed = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    documents.set(dashed, build());
  }
  for (const [course, theme] of Object.entries(THEMES)) {
    for (const [piece, build] of Object.entries(GROUND)) documents.set(`${course}-${piece}`, model(build(theme)));
  }
  const files = new Map<string, Uint8Array>();
  for (const [name, document] of documents) files.set(`${name}.glb`, await writeGlb(document));
  for (const name of ['bear', 'dormouse'] as const)
    files.set(`${name}.vrm`, await writeGlb(critterModel(name, CRITTERS[name])));
  return files;
}

if (import.meta.main) {
  for (const [file, bytes] of await buildModels()) await writeFile(new URL(file, MODELS_FOLDER), bytes);
}
