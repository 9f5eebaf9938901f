// An edit as a list of whole entities, before and after. Undo, redo and unsaved work are all kept this way.

import { equal, type JsonObject, sharedRun, withKeys, withValue } from './json.ts';
import { without } from './long-lists.ts';
import {
  type Address,
  type Entity,
  entityAt,
  indexOf,
  type Kind,
  LIST_KINDS,
  LISTS,
  listAt,
  listPath,
  type Place,
  placeOf,
  sharesIds,
  WORLD,
  WORLD_KINDS,
  type World,
  withList,
} from './world.ts';

export interface Change extends Address {
  /** Absent for an entity that was made. */
  before?: JsonObject;
  /** Absent for one that was removed. */
  after?: JsonObject;
  /** In its list, so that it comes back where it was. */
  index: number;
}

const HELD_LISTS: Partial<Record<Kind, string[]>> = {
  world: WORLD_KINDS.map((kind) => LISTS[kind]),
  place: ['templates', 'objects'],
};

/** Without the lists of entities that it holds. */
export function ownPart(kind: Kind, entity: JsonObject | undefined): JsonObject | undefined {
  const held = HELD_LISTS[kind];
  return entity && held ? withKeys(entity, Object.fromEntries(held.map((key) => [key, undefined]))) : entity;
}

function withHeldLists(kind: Kind, own: JsonObject, old: JsonObject | undefined): Entity {
  const lists = (HELD_LISTS[kind] ?? []).map((key) => [key, old?.[key] ?? (key === 'objects' ? [] : undefined)]);
  return (lists.length > 0 ? withKeys(own, Object.fromEntries(lists)) : own) as Entity;
}

function changeOf(address: Address, index: number, old?: JsonObject, next?: JsonObject): Change[] {
  const [before, after] = [ownPart(address.kind, old), ownPart(address.kind, next)];
  return equal(before, after) ? [] : [{ ...address, before, after, index }];
}

function listChanges(kind: Kind, old: readonly Entity[] = [], next: readonly Entity[] = [], place?: string): Change[] {
  if (old === next) return [];
  const [removed, others]: [Change[], Change[]] = [[], []];
  // The two are walked side by side, so that only where they differ is anything looked up.
  for (let i = 0, j = 0; i < old.length || j < next.length; ) {
    const was = old[i];
    const is = next[j];
    if (was === is) {
      const run = sharedRun(old, i, next, j);
      i += run;
      j += run;
    } else if (was && (!is || was.id !== is.id) && indexOf(next, was.id) === undefined) {
      removed.push(...changeOf({ kind, id: was.id, place }, i++, was));
    } else if (is) {
      const before = was?.id === is.id ? was : old[indexOf(old, is.id) ?? -1];
      others.push(...changeOf({ kind, id: is.id, place }, j++, before, is));
      if (before && was) i++;
    } else {
      i++;
    }
  }
  return [...removed, ...others];
}

/** The order of a list of entities means nothing to the engine, so it is no change. */
export function changesBetween(old: World, next: World): Change[] {
  const placeIds = new Set([...old.places, ...next.places].map(({ id }) => id));
  const within = (id: string, a?: Place, b?: Place): Change[] => [
    ...listChanges('template', a?.templates, b?.templates, id),
    ...listChanges('object', a?.objects, b?.objects, id),
  ];
  return [
    ...changeOf(WORLD, 0, old, next),
    ...WORLD_KINDS.flatMap((kind) => listChanges(kind, listAt(old, [LISTS[kind]]), listAt(next, [LISTS[kind]]))),
    ...[...placeIds].flatMap((id) => within(id, placeOf(old, id), placeOf(next, id))),
  ];
}

export function reversed(changes: readonly Change[]): Change[] {
  return changes.map((change) => ({ ...change, before: change.after, after: change.before }));
}

function applyToList(list: readonly Entity[], kind: Kind, changes: Change[]): Entity[] {
  const edited = list.slice();
  const removed = new Set<number>();
  for (const { id, after } of changes) {
    const at = indexOf(list, id);
    if (at !== undefined && after) edited[at] = withHeldLists(kind, after, list[at]);
    else if (at !== undefined) removed.add(at);
  }
  const next = without(
    edited,
    [...removed].sort((a, b) => a - b),
  ) as Entity[];
  for (const { id, after, index } of changes.toSorted((a, b) => a.index - b.index)) {
    if (after && indexOf(list, id) === undefined) next.splice(index, 0, withHeldLists(kind, after, undefined));
  }
  return next;
}

/** Removals of what has moved to another list since these changes were made, so that no id is ever used twice. */
function strays(world: World, changes: readonly Change[]): Change[] {
  const [here, away] = [new Set<string>(), new Set<string>()];
  for (const change of changes) if (sharesIds(change.kind)) (entityAt(world, change) ? here : away).add(change.id);
  const lists: Omit<Address, 'id'>[] = [
    { kind: 'item' },
    ...world.places.flatMap(({ id: place }) => (['template', 'object'] as const).map((kind) => ({ kind, place }))),
  ];
  return [...away]
    .filter((id) => !here.has(id))
    .flatMap((id) => lists.map((list) => ({ ...list, id, index: 0 })))
    .filter((address) => entityAt(world, address));
}

/** Gives each entity its `after`, whatever and wherever it is now. What belongs in a place that is gone is left out. */
export function applyChanges(world: World, given: readonly Change[]): World {
  const changes = [...given, ...strays(world, given)];
  const own = changes.find(({ kind }) => kind === 'world')?.after;
  let next = own ? (withHeldLists('world', own, world) as World) : world;
  for (const kind of LIST_KINDS) {
    const ofKind = changes.filter((change) => change.kind === kind);
    for (const place of new Set(ofKind.map((change) => change.place))) {
      const path = listPath(next, kind, place);
      const here = ofKind.filter((change) => change.place === place);
      if (path) next = withList(next, path, applyToList(listAt(next, path), kind, here));
    }
  }
  return next;
}

/** A place that these changes write into, and that is neither in the world nor theirs to make. */
export function missingPlace(world: World, changes: readonly Change[]): string | undefined {
  const known = new Set([...world.places, ...changes.filter(({ kind }) => kind === 'place')].map(({ id }) => id));
  return changes.find(({ place, after }) => after && place !== undefined && !known.has(place))?.place;
}

/** A quick way to know that expectedBy() would give the same world. It knows only of objects. */
export function findsObjectsAsExpected(world: World, changes: readonly Change[]): boolean {
  const isAsExpected = (change: Change): boolean =>
    change.kind === 'object' && equal(entityAt(world, change), change.before);
  return changes.every(isAsExpected) && strays(world, changes).length === 0;
}

/** The world as these changes expect to find it. It equals `world` unless someone has since touched what they touch. */
export function expectedBy(world: World, changes: readonly Change[]): World {
  // Changes that remove a place list all that it held, so anything else there is new, and must not vanish unseen.
  const emptied = changes.reduce((next, { kind, id, after }) => {
    const index = kind === 'place' && !after ? indexOf(next.places, id) : undefined;
    return index === undefined ? next : (withValue(next, ['places', index], { id, objects: [] }) as World);
  }, world);
  return applyChanges(emptied, reversed(changes));
}
