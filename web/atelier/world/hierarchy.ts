// Parents and children among a place's objects. A draft may be invalid, so nothing here trusts `parent` to exist or end.

import type { Lineage, Placement } from '../viewport/viewport.ts';
import { valueAt } from './json.ts';
import { findById, type WorldObject } from './world.ts';

type Objects = readonly WorldObject[];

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

export function withDescendants(objects: Objects, ids: readonly string[]): WorldObject[] {
  const all = new Set(ids);
  return objects.filter((object) => isAmong(objects, all, object));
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
  const roots = objects.filter((object) => {
    const { parent } = object;
    if (parent === undefined || lineOf(parent)?.includes(object.id) !== false) return true;
    if (!children.get(parent)?.push(object)) children.set(parent, [object]);
    return false;
  });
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
  const matches = (object: WorldObject): boolean => {
    const text = [object.id, object.shape, object.model, object.prefab, valueAt(object.script, ['id'])]
      .join(' ')
      .toLowerCase();
    return words.every((word) => text.includes(word) || Object.hasOwn(object, word));
  };
  return { objects: objects.filter(matches), rowOf: (object) => ({ object, depth: 0 }) };
}
