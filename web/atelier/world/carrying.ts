// Makes an object into something that travelers take and carry in the hand.

import type { ModelFacts } from '../answers.ts';
import { objectsOf, withObjectKeys } from './edits.ts';
import { asList, type JsonObject, valueAt, withKeys } from './json.ts';
import { type Entity, findById, freeId, type World, type WorldObject } from './world.ts';

/** Metres. A model that is longer is scaled down to this. */
const MAX_CARRIED_LENGTH = 1;

/** Rigs name their nodes as they please. The best guess comes first. */
const HAND_NAMES = [
  /hand.?(slot|socket).?r/i,
  /hand.?r(ight)?$|(right|\br).?hand$/i,
  /hand/i,
  /arm.?r(ight)?$|right.?(fore)?arm/i,
];

export function handAmong(nodes: readonly string[]): string | undefined {
  return HAND_NAMES.map((pattern) => nodes.find((node) => pattern.test(node))).find(Boolean) ?? nodes[0];
}

/** The scale at which a model fits a hand. */
export function carriedScale({ bounds }: ModelFacts): number {
  const length = bounds ? Math.max(...bounds.max.map((max, axis) => max - (bounds.min[axis] ?? 0))) : 0;
  return length > MAX_CARRIED_LENGTH ? Number((MAX_CARRIED_LENGTH / length).toPrecision(2)) : 1;
}

/** The slot of what is already carried on that node, so that two things never share a hand. */
function slotOn(world: World, node: string): string {
  const pickups = world.places.flatMap(({ objects }) => objects.map(({ pickup }) => pickup));
  for (const item of [...pickups, ...(world.items ?? [])]) {
    const attachment = findById(world.traveler?.attachments, valueAt(item, ['equipment', 'attachment']) as string);
    if (attachment?.node === node) return valueAt(item, ['equipment', 'slot']) as string;
  }
  return 'hand';
}

function attachmentLike(object: WorldObject, id: string, node: string, travelerScale: number): Entity {
  const { shape, model, material, light, scale = 1 } = object;
  const own = shape || model ? [withKeys<JsonObject>({}, { shape, model, material })] : [];
  const shrunk = (factor: unknown): number => Number(factor) / travelerScale;
  return withKeys(
    { id, node },
    {
      parts: [...own, ...asList(object.parts)],
      light,
      scale: Array.isArray(scale) ? scale.map(shrunk) : shrunk(scale),
      // A socket is made for holding things. In a bare hand they lean forward, clear of the arm.
      rotation: HAND_NAMES[0]?.test(node) ? undefined : [45, 0, 0],
    },
  );
}

/** `nodes` are those of the traveler's model. Plain figures have none, and carry things unseen. */
export function madeCarried(world: World, place: string, id: string, nodes: readonly string[]): World {
  const object = findById(objectsOf(world, place), id);
  if (!object) return world;
  const { traveler } = world;
  const node = handAmong(nodes) ?? '';
  const attachment = attachmentLike(object, freeId(id, traveler?.attachments), node, traveler?.scale ?? 1);
  const name = valueAt(object, ['pickup', 'name']) ?? id.replace(/[-_]+/g, ' ');
  const equipment = { slot: slotOn(world, node), attachment: attachment.id, name };
  const pickup = { ...(object.pickup as JsonObject), name, equipment };
  const next = withObjectKeys(world, place, new Map([[id, { pickup, collision: undefined }]]));
  return traveler
    ? { ...next, traveler: { ...traveler, attachments: [...(traveler.attachments ?? []), attachment] } }
    : next;
}
