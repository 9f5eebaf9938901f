import { findById, freeId, type Model, type World } from './world.ts';

/** Leaves room in an id's 128 bytes for any script, and for a number. */
const MAX_ID_CHARACTERS = 30;

/** "kit/stairs.gltf.glb" is "stairs". */
export function modelIdOf(file: string): string {
  const name = file.slice(file.lastIndexOf('/') + 1).replace(/(\.(glb|gltf))+$/i, '');
  return [...name].slice(0, MAX_ID_CHARACTERS).join('').trim() || 'model';
}

/** An arrival takes the place of its namesake if that is among `replaced`, and otherwise gets an id of its own. */
export function withModels(world: World, arrivals: readonly Model[], replaced: readonly string[]): World {
  const open = new Set(replaced);
  let models = world.models ?? [];
  for (const { id, sha256 } of arrivals) {
    if (findById(models, id)?.sha256 === sha256) continue;
    models = open.delete(id)
      ? models.map((model) => (model.id === id ? { ...model, sha256 } : model))
      : [...models, { id: freeId(id, models), sha256 }];
  }
  return { ...world, models };
}
