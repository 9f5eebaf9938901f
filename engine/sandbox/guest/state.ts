// State as a handler sees it: each key is fetched when it is first read, and what has changed is kept at the end.

import { ask, askText } from './host.ts';

/** Whose state it is. With neither, the room's. */
export interface Owner {
  object?: string;
  player?: number;
}

/** Each declared key, with its default as JSON. */
export type Defaults = Record<string, string>;

interface Entry {
  owner: Owner;
  key: string;
  value: unknown;
  /** As it was fetched. */
  text: string;
}

const MAX_DEPTH = 16;
const { parse, stringify } = JSON;
const opened: Entry[] = [];

/** JSON would turn these into something else without a word. */
export function checkJson(value: unknown, path: string, depth = 0): void {
  const type = typeof value;
  if (type === 'string' || type === 'boolean' || value === null || Number.isFinite(value)) return;
  if (depth === MAX_DEPTH) throw new Error(`${path} is nested more than ${MAX_DEPTH} deep, or holds itself`);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) checkJson(value[index], `${path}[${index}]`, depth + 1);
    return;
  }
  const kind = type === 'object' ? Object.getPrototypeOf(value) : undefined;
  if (kind !== null && kind !== Object.prototype) {
    const what = kind ? `a ${kind.constructor.name}` : type === 'number' || type === 'undefined' ? value : `a ${type}`;
    throw new Error(`${path} is ${what}, which is not JSON${kind && 'id' in (value as object) ? '; keep its id' : ''}`);
  }
  for (const [key, member] of Object.entries(value as object)) {
    if (member !== undefined) checkJson(member, `${path}.${key}`, depth + 1);
  }
}

class Handler implements ProxyHandler<Record<string, Entry>> {
  constructor(
    readonly owner: Owner,
    readonly defaults: Defaults,
    readonly name: string,
  ) {}

  open(entries: Record<string, Entry>, key: string, text: string): Entry {
    const entry = { owner: this.owner, key, value: text ? parse(text) : null, text };
    opened.push(entry);
    entries[key] = entry;
    return entry;
  }

  get(entries: Record<string, Entry>, key: string | symbol): unknown {
    if (typeof key !== 'string' || !(key in this.defaults)) return undefined;
    if (entries[key]) return entries[key].value;
    const { object, player } = this.owner;
    return this.open(entries, key, askText({ op: 'get', object, player, key }) || (this.defaults[key] as string)).value;
  }

  set(entries: Record<string, Entry>, key: string, value: unknown): boolean {
    if (!(key in this.defaults)) throw new Error(`"${String(key)}" is not declared in ${this.name}`);
    if (!Number.isFinite(value)) checkJson(value, `${this.name}.${key}`);
    (entries[key] ?? this.open(entries, key, '')).value = value;
    return true;
  }

  has(_: unknown, key: string | symbol): boolean {
    return key in this.defaults;
  }

  ownKeys(): string[] {
    return Object.keys(this.defaults);
  }

  getOwnPropertyDescriptor(entries: Record<string, Entry>, key: string): PropertyDescriptor | undefined {
    if (!(key in this.defaults)) return undefined;
    return { value: this.get(entries, key), writable: true, enumerable: true, configurable: true };
  }

  defineProperty(): boolean {
    return false;
  }

  deleteProperty(_: unknown, key: string): never {
    throw new Error(`${this.name}.${key} cannot be deleted; set it to null`);
  }
}

/** `defaults` must have no prototype. `name` is what a message calls it. */
export function openState(owner: Owner, defaults: Defaults, name: string): Record<string, unknown> {
  return new Proxy(Object.create(null), new Handler(owner, defaults, name));
}

/** Hands the host all that has changed. */
export function keepState(): void {
  const values: unknown[] = [];
  for (let index = 0; index < opened.length; index++) {
    const { owner, key, value, text } = opened[index] as Entry;
    if (typeof value === 'object') checkJson(value, `the state's ${key}`);
    const now = stringify(value);
    if (now !== text) values.push(owner.object ?? owner.player ?? 0, key, now);
  }
  if (values.length > 0) ask({ op: 'keep', values });
}
