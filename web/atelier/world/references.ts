// Ids, and the references to them that the schema marks with `x-ref`.

import { isObject, type Json, type JsonObject, type Value, valueAt } from './json.ts';
import { expanded, isWithin, leadsTo } from './prefabs.ts';
import { ENTITY_SCHEMAS, type Reference, type Schema, variantFor } from './schema.ts';
import {
  type Address,
  ART_KINDS,
  type ArtKind,
  artOf,
  asPlace,
  type Entity,
  holderOf,
  type Kind,
  type Prefab,
  placesAndPrefabs,
  type World,
} from './world.ts';

/** A set of ids. Objects, templates and items share `entity`. */
export type Namespace = 'entity' | 'place' | 'prefab' | ArtKind | 'script' | 'flag' | 'attachment' | 'cue';

/** By an `x-ref`, or by the name of the schema whose `id` it is. */
const NAMESPACES: Record<string, Namespace | undefined> = {
  object: 'entity',
  door: 'entity',
  platform: 'entity',
  item: 'entity',
  equipment: 'entity',
  template: 'entity',
  place: 'place',
  prefab: 'prefab',
  model: 'model',
  image: 'image',
  sound: 'sound',
  heightmap: 'heightmap',
  script: 'script',
  flag: 'flag',
  attachment: 'attachment',
  cue: 'cue',
};

/** The set of ids that this key of such an object declares a member of. A flag is declared by being listed. */
export function namespaceDeclaredBy(owner: Schema, key: string | number): Namespace | undefined {
  if (owner === ENTITY_SCHEMAS.world.properties?.flags) return 'flag';
  return key === 'id' ? NAMESPACES[owner.name ?? ''] : undefined;
}

/** Gives the id that is to stand in the place of this one. */
type Rewrite = (namespace: Namespace, id: string, isReference: boolean) => string;

/** In a prefab, and in what a copy overrides of it, its own objects hide the world's. */
function outsideOf(prefab: Prefab | undefined, rewrite: Rewrite): Rewrite {
  if (!prefab) return rewrite;
  return (namespace, id, isReference) =>
    namespace === 'entity' && isWithin(prefab.objects, id) ? id : rewrite(namespace, id, isReference);
}

/** Gives back the very same value where nothing in it is rewritten. */
function rewritten(schema: Schema, value: Value, outer: Rewrite, prefabs: readonly Prefab[] = []): Value {
  const rewrite = schema.name === 'prefab' ? outsideOf(value as Prefab, outer) : outer;
  const child = (owner: Schema, key: string | number, part: Schema | undefined, entry: Value): Value => {
    if (typeof entry !== 'string') {
      const copied =
        part?.['x-kind'] === 'overrides' ? prefabs.find(({ id }) => id === valueAt(value, ['prefab'])) : undefined;
      return part ? rewritten(part, entry, outsideOf(copied, rewrite), prefabs) : entry;
    }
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
  const partOf = (key: string): Schema | undefined =>
    schema['x-kind'] === 'overrides' ? ENTITY_SCHEMAS.object : variant.properties?.[key];
  const next = Object.entries(value).map(([key, entry]) => [key, child(variant, key, partOf(key), entry)] as const);
  return next.every(([key, entry]) => entry === value[key]) ? value : Object.fromEntries(next);
}

export function referencesIn(world: World, kind: Kind, entity: JsonObject): [Namespace, string][] {
  const found: [Namespace, string][] = [];
  const note: Rewrite = (namespace, id, isReference) => {
    if (isReference) found.push([namespace, id]);
    return id;
  };
  rewritten(ENTITY_SCHEMAS[kind], entity, note, world.prefabs);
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
  const holder = place === undefined ? undefined : holderOf(place);
  const held = holder && (holder.kind === 'place' ? follow(holder.id, 'place') : asPlace(follow(holder.id, 'prefab')));
  return { ...address, id: follow(id, namespaceOf(kind)), place: held };
}

/** Renames ids, and the references to them, within one entity or the whole world. A copy needs its `prefabs`. */
export function renamedIn<T extends JsonObject>(
  kind: Kind,
  entity: T,
  namespace: Namespace,
  renames: ReadonlyMap<string, string>,
  prefabs: readonly Prefab[] | undefined = kind === 'world' ? (entity.prefabs as Prefab[] | undefined) : undefined,
): T {
  const rewrite: Rewrite = (within, id) => (within === namespace && renames.get(id)) || id;
  return rewritten(ENTITY_SCHEMAS[kind], entity, rewrite, prefabs) as T;
}

const idsOf = (list: readonly Entity[] = []): string[] => list.map(({ id }) => id);

/** What a reference can name, starting with the newest in one place. Only a model knows its clips, nodes and materials. */
export function candidates(world: World, reference: Reference, place: string): string[] {
  const nearFirst = placesAndPrefabs(world)
    .filter(({ id }) => id === place || holderOf(id).kind === 'place')
    .toSorted((a, b) => Number(b.id === place) - Number(a.id === place));
  const having = (...path: string[]): string[] =>
    nearFirst.flatMap(({ objects }) => idsOf(expanded(world, objects).filter((each) => valueAt(each, path))).reverse());
  const lists: Partial<Record<Reference, () => string[]>> = {
    ...Object.fromEntries(ART_KINDS.map((kind) => [kind, () => idsOf(artOf(world, kind))])),
    prefab: () => idsOf(world.prefabs).filter((id) => !leadsTo(world, id, place)),
    place: () => idsOf(world.places),
    script: () => idsOf(world.scripts),
    flag: () => world.flags ?? [],
    attachment: () => idsOf(world.traveler?.attachments),
    cue: () => idsOf(world.cues),
    object: () => idsOf(nearFirst[0]?.objects),
    door: () => having('door'),
    platform: () => having('platform'),
    item: () => [...having('pickup'), ...idsOf(world.items)],
    equipment: () => [...having('pickup', 'equipment'), ...idsOf(world.items?.filter((item) => item.equipment))],
    template: () => nearFirst.flatMap(({ templates }) => idsOf(templates)),
  };
  return lists[reference]?.() ?? [];
}
