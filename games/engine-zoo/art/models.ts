// Run this to rewrite ../models: ./dw exec node games/engine-zoo/art/models.ts

import { writeFile } from 'node:fs/promises';
import { NodeIO } from '@gltf-transform/core';
import { dish, orrery, robot } from './machines.ts';
import { doll, mannequin } from './mannequins.ts';
import { bothy, wilds } from './outdoors.ts';

export const ZOO_MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildZooModels(): Promise<Map<string, Uint8Array>> {
  const builders = Object.entries({ robot, orrery, dish, bothy, wilds, mannequin, doll });
  const files = new Map<string, Uint8Array>();
  for (const [name, build] of builders) files.set(`${name}.glb`, await new NodeIO().writeBinary(build()));
  return files;
}

if (import.meta.main) {
  for (const [file, bytes] of await buildZooModels()) await writeFile(new URL(file, ZOO_MODELS_FOLDER), bytes);
}
