// Makes a prefab of objects, and objects of a copy. Either way the place is as it was, and references lead where they did.

import { editList, objectsOf, withAdded } from './edits.ts';
import { withDescendants } from './hierarchy.ts';
import { isObject, type Value, withKeys, withValue } from './json.ts';
import { memberId, overridden, withMembers } from './prefabs.ts';
import { renamedIn } from './references.ts';
import { findById, holderOf, type World, type WorldObject } from './world.ts';

/** What is inside an object becomes a prefab, and the object its first copy. */
export function packed(world: World, place: string, holder: string, prefab: string): World {
  const all = objectsOf(world, place);
  const inside = new Set(withDescendants(all, [holder]).filter(({ id }) => id !== holder));
  const objects = [...inside].map((object) => withKeys(object, object.parent === holder ? { parent: undefined } : {}));
  const renames = withMembers(world, all, new Map(objects.map(({ id }) => [id, memberId(holder, id)])));
  const isInPrefab = holderOf(place).kind === 'prefab';
  const emptied = editList(world, 'object', place, (list) =>
    list
      .filter((object) => !inside.has(object))
      .map((object) => (object.id === holder ? { ...object, prefab } : object))
      .map((object) => (isInPrefab ? renamedIn('object', object, 'entity', renames, world.prefabs) : object)),
  );
  return withAdded(isInPrefab ? emptied : renamedIn('world', emptied, 'entity', renames), 'prefab', [
    { id: prefab, objects },
  ]);
}

/** A copy's own objects, with its overrides. Those of a member's members pass to that member, which stays a copy. */
function unpackedMembers(world: World, copy: WorldObject): WorldObject[] {
  const listed = findById(world.prefabs, copy.prefab)?.objects ?? [];
  const patches = Object.entries(copy.overrides ?? {});
  const renames = withMembers(world, listed, new Map(listed.map(({ id }) => [id, memberId(copy.id, id)])));
  const handedDown = (member: WorldObject): WorldObject => {
    const prefix = memberId(member.id, '');
    const theirs = patches.filter(([id]) => id.startsWith(prefix) && !findById(listed, id));
    return theirs.reduce((next, [id, patch]) => {
      const name = id.slice(prefix.length);
      return withValue(next, ['overrides', name], stacked(next.overrides?.[name], patch)) as WorldObject;
    }, member);
  };
  return overridden(listed, copy)
    .map(handedDown)
    .map((member) => renamedIn('object', member, 'entity', renames, world.prefabs))
    .map((member) => ({ ...member, parent: member.parent ?? copy.id }));
}

/** One patch that does what two do in turn. */
function stacked(first: Value, second: Value): Value {
  if (!isObject(first) || !isObject(second)) return second;
  return {
    ...first,
    ...Object.fromEntries(Object.entries(second).map(([key, each]) => [key, stacked(first[key], each)])),
  };
}

/** Its members keep the ids that the engine gave them, and so what they have in running rooms. */
export function unpacked(world: World, place: string, copies: readonly string[]): World {
  return editList(world, 'object', place, (list) =>
    (list as WorldObject[]).flatMap((object) =>
      copies.includes(object.id)
        ? [withKeys(object, { prefab: undefined, overrides: undefined }), ...unpackedMembers(world, object)]
        : [object],
    ),
  );
}
