// Run this to rewrite ../models: ./dw exec node games/engine-zoo/art/models.ts

import { writeFile } from 'node:fs/promises';
import { NodeIO } from '@gltf-transform/core';
import { dish, orrery, robot } from './machines.ts';
import { bothy, wilds } from './outdoors.ts';

export const ZOO_MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildZooModels(): Promise<Map<string, Uint8Array>> {
  const documents = Object.entries({ robot: robot(), orrery: orrery(), dish: dish(), bothy: bothy(), wilds: wilds() });
  const files = new Map<string, Uint8Array>();
  for (const [name, document] of documents) files.set(`${name}.glb`, await new NodeIO().writeBinary(document));
  return files;
}

if (import.meta.main) {
  for (const [file, bytes] of await buildZooModels()) await writeFile(new URL(file, ZOO_MODELS_FOLDER), bytes);
}
