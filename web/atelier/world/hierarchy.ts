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

export function withDescendants(objects: Objects, ids: readonly string[]): WorldObject[] {
  const all = new Set(ids);
  return objects.filter(({ id }) => all.has(id) || ancestorsOf(objects, id).some((ancestor) => all.has(ancestor)));
}

export interface OutlineRow {
  object: WorldObject;
  depth: number;
  /** Undefined for an object without children. */
  expanded?: boolean;
}

/** The tree, flattened, without what is inside a group that is not `expanded`. */
export function outline(objects: Objects, expanded: ReadonlySet<string>): OutlineRow[] {
  const children = new Map<string | undefined, WorldObject[]>();
  for (const object of objects) {
    const held = findById(objects, object.parent) && !ancestorsOf(objects, object.id).includes(object.id);
    const parent = held ? object.parent : undefined;
    if (!children.get(parent)?.push(object)) children.set(parent, [object]);
  }
  const rows: OutlineRow[] = [];
  const list = (parent: string | undefined, depth: number): void => {
    for (const object of children.get(parent) ?? []) {
      rows.push({ object, depth, expanded: children.has(object.id) ? expanded.has(object.id) : undefined });
      if (expanded.has(object.id)) list(object.id, depth + 1);
    }
  };
  list(undefined, 0);
  return rows;
}

/** Each word must be in an object's id, shape, model, prefab or script, or be one of its keys, such as "door" or "light". */
export function search(objects: Objects, query: string): OutlineRow[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (object: WorldObject): boolean => {
    const text = [object.id, object.shape, object.model, object.prefab, valueAt(object.script, ['id'])]
      .join(' ')
      .toLowerCase();
    return words.every((word) => text.includes(word) || Object.hasOwn(object, word));
  };
  return objects.filter(matches).map((object) => ({ object, depth: 0 }));
}
