// A copy of a prefab holds its objects, its members. The engine calls each by the copy's id, a slash, and its own.

import { withDescendants } from './hierarchy.ts';
import { patched, withKeys } from './json.ts';
import { findById, holderOf, placesAndPrefabs, type World, type WorldObject } from './world.ts';

/** From old ids to new ones. */
export type Renames = ReadonlyMap<string, string>;

export const memberId = (copy: string, member: string): string => `${copy}/${member}`;

/** The object of this list that has an id, or that holds the member that has it. */
export function listedFor(objects: readonly WorldObject[], id: string): WorldObject | undefined {
  const cut = id.lastIndexOf('/');
  return findById(objects, id) ?? (cut < 0 ? undefined : listedFor(objects, id.slice(0, cut)));
}

export const isWithin = (objects: readonly WorldObject[], id: string): boolean => listedFor(objects, id) !== undefined;

/** Renames of members, as they are called from outside a copy that is itself renamed. */
export function under(oldCopy: string, newCopy: string, renames: Renames): Renames {
  return new Map([...renames].map(([from, to]) => [memberId(oldCopy, from), memberId(newCopy, to)]));
}

/** With those of the copies among them. `above` are the prefabs on the way, since a draft may have one inside itself. */
export function membersOf(world: World, prefab: string, above: readonly string[] = []): WorldObject[] {
  const objects = above.includes(prefab) ? [] : (findById(world.prefabs, prefab)?.objects ?? []);
  return expanded(world, objects, [...above, prefab]);
}

/** As this copy has them, under their ids in the prefab. */
export function overridden(members: readonly WorldObject[], { overrides = {} }: WorldObject): WorldObject[] {
  const leftOut = new Set(
    withDescendants(
      members,
      Object.keys(overrides).filter((id) => overrides[id] === null),
    ),
  );
  return members
    .filter((member) => !leftOut.has(member))
    .map((member) => patched(member, overrides[member.id]) as WorldObject);
}

/** With the members of its copies. Only their ids and parents are the copies' own, and not what else they name. */
export function expanded(world: World, objects: readonly WorldObject[], above: readonly string[] = []): WorldObject[] {
  return objects.flatMap((object) => {
    const members = object.prefab === undefined ? [] : overridden(membersOf(world, object.prefab, above), object);
    const adopted = ({ id, parent, ...rest }: WorldObject): WorldObject =>
      withKeys(
        { id: memberId(object.id, id), ...rest },
        { parent: parent === undefined ? object.id : memberId(object.id, parent) },
      );
    return [object, ...members.map(adopted)];
  });
}

/** Renames of these objects, and with them of the members of those that are copies. */
export function withMembers(world: World, objects: readonly WorldObject[], renames: Renames): Renames {
  const ofMembers = [...renames].flatMap(([from, to]) => {
    const { prefab } = findById(objects, from) ?? {};
    const members = prefab === undefined ? [] : membersOf(world, prefab);
    return [...under(from, to, new Map(members.map(({ id }) => [id, id])))];
  });
  return new Map([...renames, ...ofMembers]);
}

/** Whether a copy of this prefab in that place would be inside itself. */
export function leadsTo(world: World, prefab: string, place: string): boolean {
  const { kind, id } = holderOf(place);
  return kind === 'prefab' && (id === prefab || membersOf(world, prefab).some((member) => member.prefab === id));
}

export function copiesOfPrefab(world: World, prefab: string): { id: string; place: string }[] {
  return placesAndPrefabs(world).flatMap(({ id: place, objects }) =>
    objects.filter((object) => object.prefab === prefab).map(({ id }) => ({ id, place })),
  );
}
