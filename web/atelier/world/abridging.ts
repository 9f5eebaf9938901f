// The engine keeps the cells of a large place that an edit leaves alone, so it is sent the draft without their objects.

import { type Change, changesBetween } from './changes.ts';
import { type Path, valueAt } from './json.ts';
import { indexOf, type World } from './world.ts';

/** Past this many, sending the whole is hardly slower. */
const MAX_TOUCHED = 10_000;

function mayChangeCells({ kind, before, after }: Change): boolean {
  if (kind === 'place') return !after;
  return ['model', 'image', 'sound', 'prefab'].includes(kind) && before !== undefined;
}

/** The ids of the objects that differ, and of their parents. Null if any other object may have changed with them. */
export function touchedBetween(valid: World, world: World): string[] | null {
  const changes = changesBetween(valid, world);
  if (changes.length > MAX_TOUCHED || changes.some(mayChangeCells)) return null;
  return changes.flatMap(({ kind, id, after }) =>
    kind === 'object' ? [id, ...(typeof after?.parent === 'string' ? [after.parent] : [])] : [],
  );
}

export function abridged(world: World, listed: [place: string, ids: string[]][], touched: string[]): World {
  const kept = new Map(listed);
  const places = world.places.map((place) => {
    const ids = kept.get(place.id);
    if (!ids) return place;
    const indexes = new Set([...ids, ...touched].flatMap((id) => indexOf(place.objects, id) ?? []));
    return { ...place, objects: [...indexes].sort((a, b) => a - b).flatMap((at) => place.objects[at] ?? []) };
  });
  return { ...world, places };
}

/** A path into an abridged world, as one that holds for the whole. */
export function byObjectId(part: World, path: Path): (string | number)[] {
  const id = path[0] === 'places' && path[2] === 'objects' ? valueAt(part, [...path.slice(0, 4), 'id']) : undefined;
  return typeof id === 'string' ? path.with(3, id) : [...path];
}
