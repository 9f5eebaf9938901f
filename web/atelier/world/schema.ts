// The world format's JSON Schema, with its references resolved.

import source from '../../../docs/world.schema.json' with { type: 'json' };
import { isObject, type Json, type JsonObject, type Value, withKeys } from './json.ts';
import { type Kind, LIST_KINDS } from './world.ts';

export type Reference =
  | 'place'
  | 'model'
  | 'script'
  | 'image'
  | 'sound'
  | 'heightmap'
  | 'prefab'
  | 'layer'
  | 'flag'
  | 'attachment'
  | 'cue'
  | 'state'
  | 'object'
  | 'door'
  | 'platform'
  | 'item'
  | 'equipment'
  | 'template'
  | 'clip'
  | 'node'
  | 'material';

export interface Schema {
  /** Its name among the schema's `$defs`. */
  name?: string;
  title?: string;
  description?: string;
  type?: string;
  default?: Json;
  const?: Json;
  enum?: Json[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, Schema & { propertyNames?: { not: { enum: string[] } } }>;
  oneOf?: Schema[];
  anyOf?: Schema[];
  /** `json` is the atelier's own, for a prop that no other widget suits. */
  'x-kind'?: 'vector' | 'color' | 'text' | 'props' | 'overrides' | 'strokes' | 'json';
  'x-ref'?: Reference;
  /** What a reference can name without the world listing it. */
  'x-built-in'?: string[];
  /** Of a node that stands for this bone of a humanoid. */
  'x-bone'?: string;
  'x-unit'?: string;
  examples?: Json[];
  /** Of a component. An object has at most one that is a body or a ghost. */
  'x-role'?: 'none' | 'body' | 'ghost' | 'surface';
  /** An object with this component, for the Add menu. */
  'x-preset'?: JsonObject;
  /** How a condition or an effect reads. A `{key}` is that key's widget; keys that it leaves out go beneath it. */
  'x-sentence'?: string;
  /** For its `to` or `is`: what true, false and "toggle" are called. */
  'x-words'?: string[];
}

const { $defs, ...root } = source as unknown as { $defs: JsonObject } & JsonObject;

/** A node's own keys win over those that it refers to. */
function resolved(node: Value): Value {
  if (Array.isArray(node)) return node.map(resolved) as Json[];
  if (!isObject(node)) return node;
  const { $ref, ...own } = node;
  const name = typeof $ref === 'string' ? $ref.replace('#/$defs/', '') : undefined;
  const inherited = name === undefined ? [] : [resolved($defs[name]), { name }];
  return Object.assign(
    {},
    ...inherited,
    Object.fromEntries(Object.entries(own).map(([key, value]) => [key, resolved(value)])),
  );
}

export const WORLD_SCHEMA = resolved(root) as Schema;

const definition = (name: string): Schema => resolved({ $ref: `#/$defs/${name}` }) as Schema;

export const ENTITY_SCHEMAS = {
  world: WORLD_SCHEMA,
  ...Object.fromEntries(LIST_KINDS.map((kind) => [kind, definition(kind)])),
} as Record<Kind, Schema>;

/** By their keys. */
export const COMPONENTS = Object.entries(ENTITY_SCHEMAS.object.properties ?? {}).filter(([, part]) => part['x-role']);

/** The kinds of a condition or an effect. Empty for anything else. */
export function variantsOf({ oneOf = [], properties }: Schema): Schema[] {
  return properties ? [] : oneOf;
}

/** The key that tells a variant from the others. */
export const tagOf = (variant: Schema): string => variant.required?.[0] ?? '';

/** The schema itself, unless it has variants. */
export function variantFor(schema: Schema, value: Value): Schema {
  return variantsOf(schema).find((variant) => isObject(value) && value[tagOf(variant)] !== undefined) ?? schema;
}

export function excludes({ dependentSchemas, oneOf = [] }: Schema, a: string, b: string): boolean {
  const bars = (key: string, other: string): boolean =>
    dependentSchemas?.[key]?.propertyNames?.not.enum.includes(other) ?? false;
  const alternatives = oneOf.map(tagOf);
  return bars(a, b) || bars(b, a) || (a !== b && alternatives.includes(a) && alternatives.includes(b));
}

/** Whether the object's other keys leave this one a meaning: a material needs a shape, and a role can fix the collision. */
export function applies(schema: Schema, object: JsonObject, key: string): boolean {
  const needs = schema.dependentRequired?.[key] ?? [];
  const fixed = Object.keys(object).some(
    (other) => schema.dependentSchemas?.[other]?.properties?.[key]?.const !== undefined,
  );
  return !fixed && needs.every((other) => object[other] !== undefined);
}

/** Sets a key, and drops those that this displaces: a model takes the place of a shape, and of its material. */
export function withKey(schema: Schema, object: JsonObject, key: string, value: Value): JsonObject {
  const without = (from: JsonObject, gone: (other: string) => boolean): JsonObject =>
    Object.fromEntries(Object.entries(from).filter(([other]) => other === key || !gone(other)));
  const next = without(
    withKeys(object, { [key]: value }),
    (other) => value !== undefined && excludes(schema, key, other),
  );
  return without(next, (other) => applies(schema, object, other) && !applies(schema, next, other));
}
