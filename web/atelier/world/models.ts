import type { Arrival } from '../answers.ts';
import { asList, type Value, valueAt } from './json.ts';
import { type Entity, freeId, type Model, type World } from './world.ts';

/** Leaves room in an id's 128 bytes for a number. */
const MAX_ID_BYTES = 120;

/** "kit/stairs.gltf.glb" is "stairs". */
function modelIdOf(file: string): string {
  const name = file.slice(file.lastIndexOf('/') + 1).replace(/(\.(glb|gltf))+$/i, '');
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(MAX_ID_BYTES)).read).trim() || 'model';
}

/** A file that has come, and the model that it may be a new version of. */
export interface Match {
  arrival: Arrival;
  model?: Model;
  /** The model came from that very file, and not from its namesake in another folder. */
  sure?: boolean;
}

/** The innermost first. The server keeps what came by itself under "models". */
function foldersOf(file: string): string[] {
  return file
    .replace(/^models\//, '')
    .split('/')
    .slice(0, -1)
    .reverse();
}

/** Each way in which the two may belong together. A higher rank is a likelier one. */
function likenesses(arrival: Arrival, model: Model): (Match & { rank: number })[] {
  const origins = arrival.namesakes.filter(({ sha256 }) => sha256 === model.sha256).map(({ file }) => foldersOf(file));
  if (origins.length === 0 && model.id === modelIdOf(arrival.file)) origins.push([]);
  const own = foldersOf(arrival.file);
  return origins.map((folders) => {
    const differs = own.findIndex((folder, i) => i < folders.length && folder !== folders[i]);
    const shared = differs < 0 ? Math.min(own.length, folders.length) + 1 : differs / own.length;
    return { arrival, model, sure: differs < 0, rank: 2 * shared + Number(model.sha256 === arrival.sha256) / 2 };
  });
}

/** No two are matched with one model. */
export function matchModels(models: readonly Model[], arrivals: readonly Arrival[]): Match[] {
  const likeliestFirst = arrivals
    .flatMap((arrival) => models.flatMap((model) => likenesses(arrival, model)))
    .sort((a, b) => b.rank - a.rank);
  const matches = new Map<Arrival, Match>();
  const taken = new Set<Model | undefined>();
  for (const { arrival, model, sure } of likeliestFirst) {
    if (matches.has(arrival) || taken.has(model)) continue;
    matches.set(arrival, { arrival, model, sure });
    taken.add(model);
  }
  return arrivals.map((arrival) => matches.get(arrival) ?? { arrival });
}

/** Each takes the place of its model, or else gets an id of its own. */
export function withModels(world: World, matches: readonly Match[]): World {
  let models = world.models ?? [];
  for (const { arrival, model } of matches) {
    const index = models.findIndex(({ id }) => id === model?.id);
    const entry = { ...(models[index] ?? { id: freeId(modelIdOf(arrival.file), models) }), sha256: arrival.sha256 };
    models = index < 0 ? [...models, entry] : models.with(index, entry);
  }
  return { ...world, models };
}

/** The ids of whatever shows a model, in itself or in a part. */
export function usersOf(world: World, model: string): Record<'objects' | 'templates' | 'attachments', string[]> {
  const isIt = (look: Value): boolean => valueAt(look, ['model']) === model;
  const among = (list: readonly Entity[] = []): string[] =>
    list.filter((each) => isIt(each) || asList(each.parts).some(isIt)).map(({ id }) => id);
  return {
    objects: world.places.flatMap(({ objects }) => among(objects)),
    templates: world.places.flatMap(({ templates }) => among(templates)),
    attachments: among(world.traveler?.attachments),
  };
}
