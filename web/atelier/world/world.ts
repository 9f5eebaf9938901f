// The little that the atelier knows of a world's shape by itself. The rest comes from the schema.

import type { Vector } from '../viewport/viewport.ts';
import { type JsonObject, type Path, valueAt, withValue } from './json.ts';
import { indexFor } from './long-lists.ts';

export type Entity = JsonObject & { id: string };
export type WorldObject = Entity & {
  parent?: string;
  position?: Vector;
  rotation?: Vector;
  scale?: Vector | number;
  model?: string;
  prefab?: string;
  overrides?: JsonObject;
};
export type Collision = 'mesh' | 'box' | 'none';
export type Asset = Entity & { sha256: string };
export type Model = Asset & { collision?: Collision };
export type Script = Asset & { path?: string };
export type Prefab = Entity & { objects: WorldObject[] };
export type Place = Entity & { title?: string; objects: WorldObject[]; templates?: WorldObject[] };
export type Traveler = JsonObject & { model: string; scale?: number; attachments?: Entity[] };
export type World = Entity & {
  title: string;
  entry: string;
  places: Place[];
  models?: Model[];
  scripts?: Script[];
  images?: Asset[];
  sounds?: Asset[];
  heightmaps?: Asset[];
  items?: Entity[];
  prefabs?: Prefab[];
  flags?: string[];
  traveler?: Traveler;
  avatars?: Entity[];
  cues?: Entity[];
};

/** The kinds of entity, each after the one that holds it, and the key of its list there. */
export const LISTS = {
  model: 'models',
  script: 'scripts',
  image: 'images',
  sound: 'sounds',
  heightmap: 'heightmaps',
  item: 'items',
  prefab: 'prefabs',
  place: 'places',
  template: 'templates',
  object: 'objects',
} as const;
export type ListKind = keyof typeof LISTS;
export const LIST_KINDS = Object.keys(LISTS) as ListKind[];
export type Kind = 'world' | ListKind;
/** Those whose lists are the world's own. */
export const WORLD_KINDS = LIST_KINDS.filter((kind) => kind !== 'template' && kind !== 'object');

/** The assets that are seen or heard. */
export const ART_KINDS = ['model', 'image', 'sound', 'heightmap'] as const;
export type ArtKind = (typeof ART_KINDS)[number];
export const isArt = (kind: string): kind is ArtKind => (ART_KINDS as readonly string[]).includes(kind);
export const artOf = (world: World, kind: ArtKind): Asset[] => world[LISTS[kind]] ?? [];

/** Names an entity. The world's own id here is "". */
export interface Address {
  kind: Kind;
  id: string;
  /** Of an object or a template. For one of a prefab's objects, see `asPlace`. */
  place?: string;
}

export const WORLD: Address = { kind: 'world', id: '' };

/** No place's id can hold one. The engine's viewport knows it too. */
const PREFAB_MARK = '\t';

/** A prefab is opened and edited as a place is, under this id. */
export const asPlace = (prefab: string): string => PREFAB_MARK + prefab;

/** Of the place or the prefab that such an id stands for. */
export function holderOf(place: string): Address & { kind: 'place' | 'prefab' } {
  return place.startsWith(PREFAB_MARK) ? { kind: 'prefab', id: place.slice(1) } : { kind: 'place', id: place };
}

export function placeOf(world: World, id: string | undefined): Place | undefined {
  return id === undefined ? undefined : (entityAt(world, holderOf(id)) as Place | undefined);
}

export function placesAndPrefabs({ places, prefabs = [] }: World): Place[] {
  return [...places, ...prefabs.map(({ id, objects }) => ({ id: asPlace(id), objects }))];
}

/** Where the list that holds such an entity is; null if its place is gone. */
export function listPath(world: World, kind: ListKind, place?: string): Path | null {
  const holder = place === undefined ? [] : pathOf(world, holderOf(place));
  return holder && [...holder, LISTS[kind]];
}

export function listAt(world: World, path: Path | null): readonly Entity[] {
  return ((path && valueAt(world, path)) ?? []) as Entity[];
}

export function indexOf(list: readonly Entity[], id: string): number | undefined {
  return indexFor(list)(id);
}

export function findById<T extends Entity>(list: readonly T[] | undefined, id: string | undefined): T | undefined {
  return list && id !== undefined ? list[indexOf(list, id) ?? -1] : undefined;
}

export function pathOf(world: World, { kind, id, place }: Address): Path | null {
  if (kind === 'world') return [];
  const list = listPath(world, kind, place);
  const index = indexOf(listAt(world, list), id);
  return list && index !== undefined ? [...list, index] : null;
}

export function entityAt(world: World, address: Address): Entity | undefined {
  const path = pathOf(world, address);
  return path ? (valueAt(world, path) as Entity) : undefined;
}

/** The innermost entity that a path leads into. */
export function addressOf(world: World, path: Path): Address {
  const entityOf = (depth: number): Address | undefined => {
    const kind = LIST_KINDS.find((name) => LISTS[name] === path[depth]);
    const id = valueAt(world, [...path.slice(0, depth + 2), 'id']);
    return kind && typeof id === 'string' ? { kind, id } : undefined;
  };
  const outer = entityOf(0) ?? WORLD;
  const inner = outer.kind === 'place' || outer.kind === 'prefab' ? entityOf(2) : undefined;
  return inner ? { ...inner, place: outer.kind === 'place' ? outer.id : asPlace(outer.id) } : outer;
}

export function withList(world: World, path: Path, list: readonly Entity[]): World {
  const required = path.at(-1) === 'objects' || path.at(-1) === 'places';
  return withValue(world, path, list.length > 0 || required ? (list as Entity[]) : undefined) as World;
}

/** Of every entity, and of the world itself. A prefab is one, with all that it holds. */
export function addressesIn(world: World): Address[] {
  const within = (kind: ListKind, place?: string): Address[] =>
    listAt(world, listPath(world, kind, place)).map(({ id }) => ({ kind, id, place }));
  return [
    WORLD,
    ...WORLD_KINDS.flatMap((kind) => within(kind)),
    ...world.places.flatMap(({ id }) => [...within('template', id), ...within('object', id)]),
  ];
}

export const sharesIds = (kind: Kind): boolean => kind === 'object' || kind === 'template' || kind === 'item';

function sharingLists(world: World, place?: string): (readonly Entity[])[] {
  const places = [...world.places, placeOf(world, place)];
  return [world.items, ...places.flatMap((each) => [each?.objects, each?.templates])].filter(
    (list) => list !== undefined,
  );
}

/** Of the kinds that share one set. A prefab's objects have ids of their own, which count only in that `place`. */
export function entityIds(world: World, place?: string): Set<string> {
  return new Set(sharingLists(world, place).flatMap((list) => list.map(({ id }) => id)));
}

/** An idMaker for those kinds, which does not list their ids. */
export function entityIdMaker(world: World, place?: string): (wanted: string) => string {
  const lists = sharingLists(world, place);
  return idMaker([], (id) => lists.some((list) => indexOf(list, id) !== undefined));
}

/** Leaves room in an id's 128 bytes for a number. */
const MAX_ID_BYTES = 120;

export function cutToId(name: string): string {
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(MAX_ID_BYTES)).read).trim();
}

/** Hands out ids that are not taken: "wall", then "wall-2", "wall-3". */
export function idMaker(
  taken: Iterable<string>,
  isTaken = (_id: string): boolean => false,
): (wanted: string) => string {
  const used = new Set(taken);
  const lastNumbers = new Map<string, number>();
  return (wanted) => {
    const stem = wanted.replace(/-\d+$/, '');
    let id = wanted;
    while (used.has(id) || isTaken(id)) {
      lastNumbers.set(stem, (lastNumbers.get(stem) ?? 1) + 1);
      id = `${stem}-${lastNumbers.get(stem)}`;
    }
    used.add(id);
    return id;
  };
}

export function freeId(wanted: string, list: readonly Entity[] = []): string {
  return idMaker(list.map(({ id }) => id))(wanted);
}
