// Ids, and the references to them that the schema marks with `x-ref`.

import { isVisible } from '../../common/text.ts';
import { isObject, type Json, type JsonObject, type Value, valueAt } from './json.ts';
import { ENTITY_SCHEMAS, type Reference, type Schema, variantFor } from './schema.ts';
import { placedAt, scriptPath } from './scripts.ts';
import { type Address, type Entity, entityIds, findById, type Kind, type World } from './world.ts';

/** A set of ids. Objects, templates and items share `entity`. */
export type Namespace = 'entity' | 'place' | 'model' | 'script' | 'flag' | 'attachment';

/** By an `x-ref`, or by the name of the schema whose `id` it is. */
const NAMESPACES: Record<string, Namespace | undefined> = {
  object: 'entity',
  door: 'entity',
  platform: 'entity',
  item: 'entity',
  equipment: 'entity',
  template: 'entity',
  place: 'place',
  model: 'model',
  script: 'script',
  flag: 'flag',
  attachment: 'attachment',
};

/** The set of ids that this key of such an object declares a member of. A flag is declared by being listed. */
export function namespaceDeclaredBy(owner: Schema, key: string | number): Namespace | undefined {
  if (owner === ENTITY_SCHEMAS.world.properties?.flags) return 'flag';
  return key === 'id' ? NAMESPACES[owner.name ?? ''] : undefined;
}

/** Gives the id that is to stand in the place of this one. */
type Rewrite = (namespace: Namespace, id: string, isReference: boolean) => string;

/** Gives back the very same value where nothing in it is rewritten. */
function rewritten(schema: Schema, value: Value, rewrite: Rewrite): Value {
  const child = (owner: Schema, key: string | number, part: Schema | undefined, entry: Value): Value => {
    if (typeof entry !== 'string') return part ? rewritten(part, entry, rewrite) : entry;
    const declared = namespaceDeclaredBy(owner, key);
    const within = declared ?? NAMESPACES[part?.['x-ref'] ?? ''];
    return within ? rewrite(within, entry, !declared) : entry;
  };
  if (Array.isArray(value)) {
    const next = value.map((entry, i) => child(schema, i, schema.items, entry) as Json);
    return next.every((entry, i) => entry === value[i]) ? value : next;
  }
  if (!isObject(value)) return value;
  const variant = variantFor(schema, value);
  const next = Object.entries(value).map(
    ([key, entry]) => [key, child(variant, key, variant.properties?.[key], entry)] as const,
  );
  return next.every(([key, entry]) => entry === value[key]) ? value : Object.fromEntries(next);
}

export function referencesIn(kind: Kind, entity: JsonObject): [Namespace, string][] {
  const found: [Namespace, string][] = [];
  rewritten(ENTITY_SCHEMAS[kind], entity, (namespace, id, isReference) => {
    if (isReference) found.push([namespace, id]);
    return id;
  });
  return found;
}

export function namespaceOf(kind: Kind): Namespace | undefined {
  return NAMESPACES[kind];
}

export function renamedAddress<T extends Address>(
  address: T,
  namespace: Namespace,
  renames: ReadonlyMap<string, string>,
): T {
  const follow = (id: string, within?: Namespace): string => (within === namespace && renames.get(id)) || id;
  const { kind, id, place } = address;
  return { ...address, id: follow(id, namespaceOf(kind)), place: place && follow(place, 'place') };
}

/** Renames ids, and the references to them, within one entity or the whole world. */
export function renamedIn<T extends JsonObject>(
  kind: Kind,
  entity: T,
  namespace: Namespace,
  renames: ReadonlyMap<string, string>,
): T {
  return rewritten(ENTITY_SCHEMAS[kind], entity, (within, id) => (within === namespace && renames.get(id)) || id) as T;
}

const idsOf = (list: readonly Entity[] = []): string[] => list.map(({ id }) => id);

/** What a reference can name, starting with the newest in one place. Only a model knows its clips, nodes and materials. */
export function candidates(world: World, reference: Reference, place: string): string[] {
  const nearFirst = world.places.toSorted((a, b) => Number(b.id === place) - Number(a.id === place));
  const having = (...path: string[]): string[] =>
    nearFirst.flatMap(({ objects }) => idsOf(objects.filter((object) => valueAt(object, path))).reverse());
  const lists: Partial<Record<Reference, () => string[]>> = {
    place: () => idsOf(world.places),
    model: () => idsOf(world.models),
    script: () => idsOf(world.scripts),
    flag: () => world.flags ?? [],
    attachment: () => idsOf(world.traveler?.attachments),
    object: () => idsOf(nearFirst[0]?.objects),
    door: () => having('door'),
    platform: () => having('platform'),
    item: () => [...having('pickup'), ...idsOf(world.items)],
    equipment: () => [...having('pickup', 'equipment'), ...idsOf(world.items?.filter((item) => item.equipment))],
    template: () => nearFirst.flatMap(({ templates }) => idsOf(templates)),
  };
  return lists[reference]?.() ?? [];
}

/** Throws rather than give two things one id, which would merge their references for good. */
export function renamed(world: World, namespace: Namespace, from: string, to: string): World {
  const taken = namespace === 'entity' ? entityIds(world) : new Set(candidates(world, namespace, ''));
  if (!isVisible(to)) throw new Error(`“${from}” needs a name.`);
  if (taken.has(to)) throw new Error(`Something is already called “${to}”.`);
  const next = renamedIn('world', world, namespace, new Map([[from, to]]));
  const script = namespace === 'script' ? findById(world.scripts, from) : undefined;
  if (!script) return next;
  // It stays where other scripts import it from.
  return {
    ...next,
    scripts: next.scripts?.map((each) => (each.id === to ? placedAt(each, scriptPath(script)) : each)),
  };
}
