// The bundled worlds, the schema, and a walk over both together.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Path = readonly (string | number)[];

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  title?: string;
  description?: string;
  type?: string;
  default?: Json;
  enum?: Json[];
  'x-built-in'?: string[];
  'x-bone'?: string;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  oneOf?: Schema[];
  anyOf?: Schema[];
}

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const GAMES = ['darkwind', 'engine-zoo'] as const;
export const TEMPLATES = ['dungeon', 'hangout', 'race'] as const;
export const SCHEMA: Schema = JSON.parse(readFileSync(`${ROOT}docs/world.schema.json`, 'utf8'));

export function readGame(game: (typeof GAMES | typeof TEMPLATES)[number]): JsonObject {
  return JSON.parse(readFileSync(`${ROOT}games/${game}/world.json`, 'utf8'));
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function referred(schema: Schema): Schema | undefined {
  return SCHEMA.$defs?.[schema.$ref?.replace('#/$defs/', '') ?? ''];
}

export function resolve(schema: Schema): Schema {
  const target = referred(schema);
  return target ? { ...resolve(target), ...schema } : schema;
}

const identities = new Map<string, Schema>();

/** What is declared once comes out alike wherever it is used, and is one thing here too. */
function identify(schema: Schema): Schema {
  const text = JSON.stringify(schema);
  if (!identities.has(text)) identities.set(text, schema);
  return identities.get(text) as Schema;
}

function variantsOf(schema: Schema): Schema[] {
  return schema.oneOf?.filter((variant) => variant.properties) ?? [];
}

/** Every property that the schema declares, by its path. */
export function listProperties(schema = SCHEMA, path = '', found = new Map<Schema, string>()): Map<Schema, string> {
  const { properties = {}, items } = resolve(schema);
  for (const [key, property] of Object.entries(properties)) {
    if (!found.has(identify(property))) found.set(identify(property), `${path}/${key}`);
    listProperties(property, `${path}/${key}`, found);
  }
  for (const inner of [...variantsOf(resolve(schema)), ...(items ? [items] : [])]) listProperties(inner, path, found);
  return found;
}

/** A value in a world, and what the schema says of it. */
export interface Spot {
  path: Path;
  value: Json;
  /** The same for every use of one declaration. */
  declaration: Schema;
  /** Resolved, and for a condition or an effect, its variant. */
  schema: Schema;
}

export function* walk(value: Json, declared = SCHEMA, path: Path = []): Generator<Spot> {
  const resolved = resolve(declared);
  const variant = variantsOf(resolved).find(({ required }) => isObject(value) && (required?.[0] ?? '') in value);
  const schema = variant ?? resolved;
  yield { path, value, declaration: variant ?? identify(declared), schema };
  if (Array.isArray(value)) {
    const items = schema.items ?? schema.anyOf?.find((choice) => choice.items)?.items;
    for (const [index, element] of value.entries()) yield* walk(element, items ?? {}, [...path, index]);
  } else if (isObject(value)) {
    for (const [key, member] of Object.entries(value))
      yield* walk(member, schema.properties?.[key] ?? {}, [...path, key]);
  }
}

/** A copy with one value replaced, or removed if it is undefined. */
export function changed(root: Json, [step, ...rest]: Path, value: Json | undefined): Json {
  const inner = (old: Json | undefined): Json | undefined =>
    rest.length > 0 ? changed(old ?? {}, rest, value) : value;
  if (Array.isArray(root) && typeof step === 'number') {
    const element = inner(root[step]);
    return element === undefined ? root.toSpliced(step, 1) : root.with(step, element);
  }
  if (!isObject(root) || typeof step !== 'string') throw new Error(`there is no ${step} to change`);
  const { [step]: old, ...others } = root;
  const member = inner(old);
  return member === undefined ? others : { ...others, [step]: member };
}
