import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLED_GAME } from './paths.ts';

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

/** Copies the bundled game into a folder, edits its world, and returns the world file's path. */
export function writeEditedWorld(folder: string, edit: (world: World) => void): string {
  cpSync(BUNDLED_GAME, folder, { recursive: true });
  const file = join(folder, 'world.json');
  const world: World = JSON.parse(readFileSync(file, 'utf8'));
  edit(world);
  writeFileSync(file, JSON.stringify(world));
  return file;
}
