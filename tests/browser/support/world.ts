import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { YARD } from './paths.ts';

export interface WorldObject {
  id: string;
  position: number[];
  [key: string]: unknown;
}

export interface World {
  entry: string;
  models: { id: string; file?: string }[];
  places: { id: string; objects: WorldObject[] }[];
  [key: string]: unknown;
}

export function entryObjects(world: World): WorldObject[] {
  const place = world.places.find(({ id }) => id === world.entry);
  if (!place) throw new Error('The world has no entry place.');
  return place.objects;
}

export function objectById(world: World, id: string): WorldObject {
  const object = entryObjects(world).find((candidate) => candidate.id === id);
  if (!object) throw new Error(`The entry place has no ${id}.`);
  return object;
}

/** Writes an edited copy of a world into a folder, and returns its path. The models stay where they are. */
export function writeEditedWorld(folder: string, edit: (world: World) => void, original = YARD): string {
  const world: World = JSON.parse(readFileSync(original, 'utf8'));
  for (const model of world.models) model.file &&= resolve(dirname(original), model.file);
  edit(world);
  mkdirSync(folder, { recursive: true });
  const file = join(folder, 'world.json');
  writeFileSync(file, JSON.stringify(world));
  return file;
}
