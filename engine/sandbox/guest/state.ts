// State as a handler sees it: each key is fetched when it is first read, and what has changed is kept at the end.

import { askText } from './host.ts';

/** Whose state it is. With neither, the room's. */
export interface Owner {
  object?: string;
  player?: number;
}

/** As the host's `get` and `keep` take it. */
export function ownerLine({ object, player = 0 }: Owner): string {
  return object === undefined ? `p${player}` : `o${object}`;
}

/** Each declared key, with its default as JSON. */
export type Defaults = Record<string, string>;

/** `name` is an owner's line and a key's, and `text` is as it was fetched. */
type Entry = [value: unknown, name: string, text: string];

/** What a proxy stands for. Its entries are by key. */
interface Target {
  entries: Record<string, Entry>;
  owner: string;
  defaults: Defaults;
  title: string;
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

function open({ entries, owner }: Target, key: string, text: string): Entry {
  const number = +text;
  const entry: Entry = [Number.isNaN(number) ? parse(text) : number, `\n${owner}\n${key}`, text];
  opened.push(entry);
  entries[key] = entry;
  return entry;
}

function get(target: Target, key: string): unknown {
  const usual = target.defaults[key];
  if (usual === undefined) return undefined;
  return (target.entries[key] ?? open(target, key, askText(`get\n${target.owner}\n${key}`) || usual))[0];
}

const TRAPS: ProxyHandler<Target> = {
  get,
  set(target, key: string, value): boolean {
    if (!(key in target.defaults)) throw new Error(`"${String(key)}" is not declared in ${target.title}`);
    if (!Number.isFinite(value)) checkJson(value, `${target.title}.${key}`);
    (target.entries[key] ?? open(target, key, ''))[0] = value;
    return true;
  },
  has: (target, key) => key in target.defaults,
  ownKeys: (target) => Object.keys(target.defaults),
  getOwnPropertyDescriptor: (target, key: string) =>
    key in target.defaults
      ? { value: get(target, key), writable: true, enumerable: true, configurable: true }
      : undefined,
  defineProperty: () => false,
  deleteProperty(target, key: string): never {
    throw new Error(`${target.title}.${key} cannot be deleted; set it to null`);
  },
};

/** `defaults` must have no prototype. `title` is what a message calls it. */
export function openState(owner: string, defaults: Defaults, title: string): Record<string, unknown> {
  return new Proxy({ entries: Object.create(null), owner, defaults, title }, TRAPS) as never;
}

/** Hands the host all that has changed. */
export function keepState(): void {
  let changes = '';
  for (let index = 0; index < opened.length; index++) {
    const entry = opened[index] as Entry;
    const value = entry[0];
    if (typeof value === 'object') checkJson(value, `the state's ${entry[1].split('\n')[2]}`);
    const now = typeof value === 'number' ? `${value}` : stringify(value);
    if (now !== entry[2]) changes += `${entry[1]}\n${now}`;
  }
  if (changes) askText(`keep${changes}`);
}
