// Gives something another id, wherever the world says it.

import { isVisible } from '../../common/text.ts';
import { isObject, reusing } from './json.ts';
import { type Renames, under, withMembers } from './prefabs.ts';
import { candidates, type Namespace, referencesIn, renamedIn } from './references.ts';
import { placedAt, scriptPath } from './scripts.ts';
import { entityIds, findById, holderOf, placeOf, type World, type WorldObject } from './world.ts';

/** Renames an object or an item, and what is said of it. An object of a prefab has a name in each copy too. */
function renamedEntity(world: World, from: string, to: string, place: string): World {
  const holder = holderOf(place);
  const objects = placeOf(world, place)?.objects ?? [];
  if (holder.kind === 'prefab' && findById(objects, from)) return renamedMember(world, holder.id, from, to);
  return renamedIn('world', world, 'entity', withMembers(world, objects, new Map([[from, to]])));
}

function renamedMember(world: World, prefab: string, from: string, to: string): World {
  // By prefab: the new names of its members. Each is worked out from those of the prefabs that it holds.
  const known = new Map<string, Renames>();
  const renamesAmong = (objects: readonly WorldObject[]): Map<string, string> =>
    new Map(objects.flatMap(({ id, prefab: of }) => (of === undefined ? [] : [...under(id, id, renamesOf(of))])));
  const renamesOf = (id: string): Renames => {
    if (known.has(id)) return known.get(id) as Renames;
    known.set(id, new Map());
    const objects = findById(world.prefabs, id)?.objects ?? [];
    known.set(id, id === prefab ? withMembers(world, objects, new Map([[from, to]])) : renamesAmong(objects));
    return known.get(id) as Renames;
  };
  const refiled = (object: WorldObject): WorldObject => {
    if (object.prefab === undefined || !object.overrides) return object;
    const renames = renamesOf(object.prefab);
    const patches = Object.entries(object.overrides).map(([member, patch]) => [
      renames.get(member) ?? member,
      isObject(patch) ? renamedIn('object', patch, 'entity', renames) : patch,
    ]);
    return reusing(object, { ...object, overrides: Object.fromEntries(patches) });
  };
  const prefabs = world.prefabs?.map((each) => ({
    ...each,
    objects: each.objects.map((object) =>
      renamedIn('object', refiled(object), 'entity', renamesOf(each.id), world.prefabs),
    ),
  }));
  const places = world.places.map((each) => ({ ...each, objects: each.objects.map(refiled) }));
  const outside = renamesAmong(places.flatMap(({ objects }) => objects));
  return reusing(world, renamedIn('world', { ...world, prefabs, places }, 'entity', outside));
}

/** A prefab's object may have a namesake in the world, unless the prefab names that. */
function idsBeside(world: World, id: string, place: string): Iterable<string> {
  const objects = holderOf(place).kind === 'prefab' ? placeOf(world, place)?.objects : undefined;
  if (!objects || !findById(objects, id)) return entityIds(world);
  const named = objects
    .flatMap((object) => referencesIn(world, 'object', object))
    .filter(([namespace]) => namespace === 'entity');
  return [...objects.map((object) => object.id), ...named.map(([, each]) => each)];
}

/** Throws rather than give two things one id, which would merge their references for good. `place` is the one in view. */
export function renamed(world: World, namespace: Namespace, from: string, to: string, place = ''): World {
  const taken = new Set(namespace === 'entity' ? idsBeside(world, from, place) : candidates(world, namespace, ''));
  if (!isVisible(to)) throw new Error(`“${from}” needs a name.`);
  if (taken.has(to)) throw new Error(`Something is already called “${to}”.`);
  if (namespace === 'entity') return renamedEntity(world, from, to, place);
  const next = renamedIn('world', world, namespace, new Map([[from, to]]));
  const script = namespace === 'script' ? findById(world.scripts, from) : undefined;
  if (!script) return next;
  // It stays where other scripts import it from.
  return {
    ...next,
    scripts: next.scripts?.map((each) => (each.id === to ? placedAt(each, scriptPath(script)) : each)),
  };
}
