import { type Document, NodeIO } from '@gltf-transform/core';
import { traveler } from './traveler/model.ts';

const MODELS: Record<string, () => Document> = { traveler };

export const MODELS_FOLDER = new URL('../models/', import.meta.url);

/** Every model's bytes, by file name. */
export async function buildModels(): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  for (const [name, build] of Object.entries(MODELS)) files.set(`${name}.glb`, await new NodeIO().writeBinary(build()));
  return files;
}
