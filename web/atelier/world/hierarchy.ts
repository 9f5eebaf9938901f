// Parents and children among a place's objects. A draft may be invalid, so nothing here trusts `parent` to exist or end.

import type { Lineage, Placement } from '../viewport/viewport.ts';
import { valueAt } from './json.ts';
import { column, oncePerList, without } from './long-lists.ts';
import { ENTITY_SCHEMAS } from './schema.ts';
import { findById, indexOf, type WorldObject } from './world.ts';

type Objects = readonly WorldObject[];

const parentsOf = column(({ parent }: WorldObject) => parent);
const textsOf = column(({ id, shape, model, prefab, script }: WorldObject) =>
  [id, shape, model, prefab, valueAt(script, ['id'])].join(' ').toLowerCase(),
);

const whereDefined = oncePerList((values: readonly unknown[]) => {
  const indexes: number[] = [];
  for (let at = 0; at < values.length; at++) if (values[at] !== undefined) indexes.push(at);
  return indexes;
});

/** Where those are that name a parent. */
const nestedIn = (objects: Objects): readonly number[] => whereDefined(parentsOf(objects));

/** The nearest first. */
export function ancestorsOf(objects: Objects, id: string): string[] {
  const ancestors: string[] = [];
  let parent = findById(objects, findById(objects, id)?.parent);
  while (parent && !ancestors.includes(parent.id)) {
    ancestors.push(parent.id);
    parent = findById(objects, parent.parent);
  }
  return ancestors;
}

export function placementOf({ id, position = [0, 0, 0], rotation = [0, 0, 0], scale = 1 }: WorldObject): Placement {
  return { id, position, rotation, scale: Array.isArray(scale) ? scale : [scale, scale, scale] };
}

/** An object that is inside itself counts as inside nothing. */
export function lineageOf(objects: Objects, id: string | undefined): Lineage {
  const ancestors = id === undefined ? [] : ancestorsOf(objects, id);
  const ids = ancestors.includes(id ?? '') ? [id] : [...ancestors.reverse(), id];
  return ids.flatMap((each) => findById(objects, each) ?? []).map(placementOf);
}

/** Without those that another of them holds. */
export function outermost(objects: Objects, ids: readonly string[]): string[] {
  const all = new Set(ids);
  return ids.filter((id) => !ancestorsOf(objects, id).some((ancestor) => all.has(ancestor) && ancestor !== id));
}

/** Whether an object is one of these, or inside one. */
export function isAmong(objects: Objects, ids: ReadonlySet<string>, { id, parent }: WorldObject): boolean {
  return ids.has(id) || (parent !== undefined && ancestorsOf(objects, id).some((ancestor) => ids.has(ancestor)));
}

/** In the order of the list. */
export function indexesWithDescendants(objects: Objects, ids: readonly string[]): number[] {
  const all = new Set(ids);
  const inside = nestedIn(objects).filter((at) => isAmong(objects, all, objects[at] as WorldObject));
  return [...new Set([...ids.flatMap((id) => indexOf(objects, id) ?? []), ...inside])].sort((a, b) => a - b);
}

export function withDescendants(objects: Objects, ids: readonly string[]): WorldObject[] {
  return indexesWithDescendants(objects, ids).map((at) => objects[at] as WorldObject);
}

export interface OutlineRow {
  object: WorldObject;
  depth: number;
  /** Undefined for an object without children. */
  expanded?: boolean;
}

/** A place may have 100,000 objects, so only those in view are described. */
export interface Outline {
  objects: Objects;
  rowOf(object: WorldObject): OutlineRow;
}

/** The tree, flattened, without what is inside a group that is not `expanded`. */
export function outline(objects: Objects, expanded: ReadonlySet<string>): Outline {
  // Only a parent can be inside itself, and each is asked about once.
  const lines = new Map<string, string[] | null>();
  const lineOf = (parent: string): string[] | null => {
    if (!lines.has(parent)) lines.set(parent, findById(objects, parent) ? ancestorsOf(objects, parent) : null);
    return lines.get(parent) ?? null;
  };
  const children = new Map<string, WorldObject[]>();
  const inside = nestedIn(objects).filter((at) => {
    const object = objects[at] as WorldObject & { parent: string };
    if (lineOf(object.parent)?.includes(object.id) !== false) return false;
    if (!children.get(object.parent)?.push(object)) children.set(object.parent, [object]);
    return true;
  });
  const roots = without(objects, inside);
  const listed: WorldObject[] = [];
  const depths = new Map<WorldObject, number>();
  const list = (siblings: Objects, depth: number): void => {
    for (const object of siblings) {
      listed.push(object);
      if (depth > 0) depths.set(object, depth);
      if (expanded.has(object.id)) list(children.get(object.id) ?? [], depth + 1);
    }
  };
  if (expanded.size > 0) list(roots, 0);
  return {
    objects: expanded.size > 0 ? listed : roots,
    rowOf: (object) => ({
      object,
      depth: depths.get(object) ?? 0,
      expanded: children.has(object.id) ? expanded.has(object.id) : undefined,
    }),
  };
}

/** Each word must be in an object's id, shape, model, prefab or script, or be one of its keys, such as "door" or "light". */
export function search(objects: Objects, query: string): Outline {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const keys = new Set(words.filter((word) => Object.hasOwn(ENTITY_SCHEMAS.object.properties ?? {}, word)));
  const texts = textsOf(objects);
  const matches = (object: WorldObject, at: number): boolean => {
    for (const word of words)
      if (!texts[at]?.includes(word) && !(keys.has(word) && Object.hasOwn(object, word))) return false;
    return true;
  };
  return { objects: objects.filter(matches), rowOf: (object) => ({ object, depth: 0 }) };
}

/** Reads a place ahead of the first pick and the first search, which would otherwise wait for that. */
export function readAhead(objects: Objects): void {
  indexOf(objects, '');
  textsOf(objects);
}
