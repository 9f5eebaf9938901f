// Edits of whole entities. Each gives a new world, and leaves judging it to the engine's validator.

import type { Placement, Vector } from '../viewport/viewport.ts';
import { indexesWithDescendants, placementOf } from './hierarchy.ts';
import { equal, type JsonObject, withKeys } from './json.ts';
import { without } from './long-lists.ts';
import { withMembers } from './prefabs.ts';
import { renamedIn } from './references.ts';
import {
  type Address,
  type Entity,
  entityIdMaker,
  indexOf,
  type ListKind,
  listAt,
  listPath,
  placeOf,
  placesAndPrefabs,
  type World,
  type WorldObject,
  withList,
} from './world.ts';

export function editList(
  world: World,
  kind: ListKind,
  place: string | undefined,
  edit: (list: readonly Entity[]) => readonly Entity[],
): World {
  const path = listPath(world, kind, place);
  return path ? withList(world, path, edit(listAt(world, path))) : world;
}

export function withAdded(world: World, kind: ListKind, entities: Entity[], place?: string): World {
  return editList(world, kind, place, (list) => [...list, ...entities]);
}

/** The addresses are of one kind and place. An object takes its descendants with it. */
export function withRemoved(world: World, addresses: readonly Address[]): World {
  const [first] = addresses;
  if (!first || first.kind === 'world') return world;
  const ids = addresses.map(({ id }) => id);
  return editList(world, first.kind, first.place, (list) => without(list, indexesWithDescendants(list, ids)));
}

/** With some entities of one list, by their ids, changed. */
export function withChanged<How, Changed extends Entity = WorldObject>(
  world: World,
  kind: ListKind,
  place: string | undefined,
  byId: Iterable<readonly [id: string, how: How]>,
  change: (entity: Changed, how: How) => Changed,
): World {
  return editList(world, kind, place, (list) => {
    const next = list.slice();
    for (const [id, how] of byId) {
      const at = indexOf(list, id);
      if (at !== undefined) next[at] = change(list[at] as Changed, how);
    }
    return next;
  });
}

/** Sets keys of some objects; a key that is given as undefined goes. */
export function withObjectKeys(world: World, place: string, keys: ReadonlyMap<string, JsonObject>): World {
  return withChanged(world, 'object', place, keys, withKeys);
}

/** To a tenth of a millimetre, and never -0. */
export function rounded([x, y, z]: Vector): Vector {
  const round = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;
  return [round(x), round(y), round(z)];
}

/** Sets only the keys that differ, and those as briefly as the format allows. */
export function placed(object: WorldObject, { position, rotation, scale }: Placement): WorldObject {
  const old = placementOf(object);
  const factor = scale.every((value) => value === scale[0]) ? scale[0] : scale;
  return withKeys(object, {
    ...(!equal(position, old.position) && { position }),
    ...(!equal(rotation, old.rotation) && { rotation: equal(rotation, [0, 0, 0]) ? undefined : rotation }),
    ...(!equal(scale, old.scale) && { scale: factor === 1 ? undefined : factor }),
  });
}

/** `further` is set on each of them too. */
export function withPlacements(world: World, place: string, placements: Placement[], further: JsonObject = {}): World {
  const byId = new Map(placements.map((placement) => [placement.id, placement]));
  return withChanged(world, 'object', place, byId, (object, placement) => withKeys(placed(object, placement), further));
}

/** Under ids that are free in a place. References among the copies lead to the copies; others stay as they are. */
export function copiesOf(world: World, objects: readonly WorldObject[], place: string): WorldObject[] {
  const freshId = entityIdMaker(world, place);
  const renames = withMembers(world, objects, new Map(objects.map(({ id }) => [id, freshId(id)])));
  return objects.map((object) => renamedIn('object', object, 'entity', renames, world.prefabs));
}

export function objectsOf(world: World, place: string): WorldObject[] {
  return placeOf(world, place)?.objects ?? [];
}

/** The objects that show a model as their own, by place. */
export function placementsOf(world: World, model: string): Map<string, WorldObject[]> {
  return new Map(
    placesAndPrefabs(world).map(({ id, objects }) => [id, objects.filter((object) => object.model === model)]),
  );
}
