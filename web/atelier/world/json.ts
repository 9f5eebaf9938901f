// Immutable JSON. An edit copies only what leads to it, so `===` finds what has not changed.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
/** Undefined stands for a key that is absent. */
export type Value = Json | undefined;
export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asList(value: Value): Json[] {
  return Array.isArray(value) ? value : [];
}

/** How many entries in a row, from these indexes on, are the very same. An edit leaves nearly all of a list so. */
export function sharedRun(a: readonly unknown[], i: number, b: readonly unknown[], j: number): number {
  const most = Math.min(a.length - i, b.length - j);
  let run = 0;
  while (run < most && a[i + run] === b[j + run]) run++;
  return run;
}

export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length) return false;
    for (let at = sharedRun(a, 0, b, 0); at < a.length; at += 1 + sharedRun(a, at + 1, b, at + 1))
      if (!equal(a[at], b[at])) return false;
    return true;
  }
  if (!isObject(a) || !isObject(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => equal(a[key], b[key]));
}

export function valueAt(root: Value, path: Path): Value {
  return path.reduce<Value>((value, key) => {
    if (Array.isArray(value)) return value[Number(key)];
    return isObject(value) ? value[key] : undefined;
  }, root);
}

/** With each id that names a list's entry replaced by that entry's index. */
export function byIndex(root: Value, [step, ...rest]: Path): Path {
  if (step === undefined) return [];
  const isId = Array.isArray(root) && typeof step === 'string';
  const key = isId ? root.findIndex((entry) => valueAt(entry, ['id']) === step) : step;
  return [key, ...byIndex(valueAt(root, [key]), rest)];
}

/** An undefined value removes the key, or the list's entry. Objects on the way are made as needed. */
export function withValue(root: Value, path: Path, value: Value): Value {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const old = valueAt(root, [key]);
  const next = withValue(old, rest, value);
  if (next === old) return root;
  if (typeof key === 'string') return withKeys(isObject(root) ? root : {}, { [key]: next });
  return next === undefined ? asList(root).toSpliced(key, 1) : asList(root).toSpliced(key, 1, next);
}

/** Sets these keys, and removes those that are given as undefined. */
export function withKeys<T extends JsonObject>(object: T, keys: JsonObject): T {
  return Object.fromEntries(Object.entries({ ...object, ...keys }).filter(([, value]) => value !== undefined)) as T;
}

/** RFC 7396: objects are merged key by key, null takes a key away, and anything else replaces. */
export function patched(target: Value, patch: Value): Value {
  if (patch === undefined) return target;
  if (!isObject(patch)) return patch ?? undefined;
  const old = isObject(target) ? target : {};
  return withKeys(old, Object.fromEntries(Object.entries(patch).map(([key, each]) => [key, patched(old[key], each)])));
}

/** The least patch that makes one of the other; undefined for none. */
export function patchBetween(from: Value, to: Value): Value {
  if (equal(from, to)) return undefined;
  if (!isObject(from) || !isObject(to)) return to ?? null;
  const keys = Object.keys({ ...from, ...to });
  return withKeys({}, Object.fromEntries(keys.map((key) => [key, patchBetween(from[key], to[key])])));
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((key, i) => key === path[i]);
}

/** `next`, built from the parts of `old` that equal its own. List entries are paired by id, or else by index. */
export function reusing<T extends Value>(old: Value, next: T): T {
  if (equal(old, next)) return old as T;
  if (Array.isArray(old) && Array.isArray(next)) {
    const nameOf = (entry: Json, index: number): Json => valueAt(entry, ['id']) ?? index;
    const known = new Map(old.map((entry, i) => [nameOf(entry, i), entry]));
    return next.map((entry, i) => reusing(known.get(nameOf(entry, i)), entry)) as T;
  }
  if (!isObject(old) || !isObject(next)) return next;
  return Object.fromEntries(Object.entries(next).map(([key, value]) => [key, reusing(old[key], value)])) as T;
}

export interface Difference {
  path: string[];
  before: Value;
  after: Value;
}

/** Key by key, through nested objects. A list is one value. */
export function differences(before: Value, after: Value, path: string[] = []): Difference[] {
  if (!isObject(before) || !isObject(after)) return equal(before, after) ? [] : [{ path, before, after }];
  return Object.keys({ ...before, ...after }).flatMap((key) => differences(before[key], after[key], [...path, key]));
}
