// A script declares only each prop's default, so that decides its widget.

import type { Declaration } from '../viewport/viewport.ts';
import { isObject, type Json, type Value } from '../world/json.ts';
import type { Schema } from '../world/schema.ts';

const isNumber = (value: Value): boolean => typeof value === 'number';

/** The first that suits the default, and all the values that are set, is taken. */
const KINDS: [suits: (value: Value) => boolean, schema: Schema][] = [
  [Number.isInteger, { type: 'integer' }],
  [isNumber, { type: 'number' }],
  [(value) => typeof value === 'boolean', { type: 'boolean' }],
  [(value) => typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value), { 'x-kind': 'color' }],
  [(value) => typeof value === 'string', { type: 'string' }],
  [(value) => Array.isArray(value) && value.length === 3 && value.every(isNumber), { 'x-kind': 'vector' }],
];

/** `given` are the `props` of the selected objects. */
export function propsSchema(declared: Declaration['props'], given: readonly Value[]): Schema {
  const objects = given.filter(isObject);
  const schemaOf = (name: string, usual?: Json): Schema => {
    const values = [usual, ...objects.flatMap((props) => (Object.hasOwn(props, name) ? [props[name]] : []))];
    const [, kind = { 'x-kind': 'json' }] = KINDS.find(([suits]) => values.every(suits)) ?? [];
    const description =
      usual === undefined ? 'The script does not declare it.' : `By default, ${JSON.stringify(usual)}.`;
    return { ...kind, title: name, description, default: usual };
  };
  const isStray = (name: string): boolean => !declared.some(([known]) => known === name);
  // They come first, beside their fault.
  const undeclared = objects
    .flatMap(Object.keys)
    .filter(isStray)
    .map((name) => [name, schemaOf(name)]);
  const known = declared.map(([name, json]) => [name, schemaOf(name, JSON.parse(json))]);
  return { properties: Object.fromEntries([...undeclared, ...known]) };
}
