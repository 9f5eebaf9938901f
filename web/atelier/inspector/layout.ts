// What the inspector shows for each part of the schema. Nothing here names a field to include it, so none can be missed.

import { isObject, type Json, type JsonObject, type Value } from '../world/json.ts';
import { applies, excludes, type Reference, type Schema, tagOf, variantsOf } from '../world/schema.ts';
import { idMaker, LISTS } from '../world/world.ts';

export type Widget =
  | 'constant'
  | 'reference'
  | 'choice'
  | 'vector'
  | 'color'
  | 'text'
  | 'line'
  | 'number'
  | 'switch'
  | 'json'
  | 'props'
  | 'overrides'
  | 'strokes'
  | 'entities'
  | 'list'
  | 'sentence'
  | 'group';

const BY_TYPE: Record<string, Widget> = {
  string: 'line',
  number: 'number',
  integer: 'number',
  boolean: 'switch',
  array: 'list',
  object: 'group',
};

export function widgetOf(schema: Schema): Widget | undefined {
  if (schema.const !== undefined) return 'constant';
  if (schema['x-ref']) return 'reference';
  if (schema.enum) return 'choice';
  if (schema['x-kind']) return schema['x-kind'];
  if (Object.hasOwn(LISTS, schema.items?.name ?? '')) return 'entities';
  if (variantsOf(schema).length > 0) return 'sentence';
  return BY_TYPE[schema.type ?? schema.anyOf?.[0]?.type ?? ''];
}

/** A group that only gathers settings. Empty, it means the same as absent, so it needs no adding. */
export const isSettings = (schema: Schema): boolean => schema.type === 'object' && schema.default !== undefined;

/** Of a condition's or an effect's sentence: words and keys by turns, words first. */
export const piecesOf = (variant: Schema): string[] => (variant['x-sentence'] ?? 'These differ').split(/\s*[{}]\s*/);

export interface Layout {
  shown: string[];
  /** In a menu, to be added. */
  offered: string[];
}

/** For these objects, which are edited together. `brief` offers all that is optional, instead of showing its default. */
export function layoutOf(schema: Schema, values: readonly Value[], brief = false): Layout {
  const objects = values.map((value): JsonObject => (isObject(value) ? value : {}));
  const layout: Layout = { shown: [], offered: [] };
  for (const [key, part] of Object.entries(schema.properties ?? {})) {
    const widget = widgetOf(part);
    const component =
      (widget === 'group' && !isSettings(part)) || (widget === 'list' && schema.dependentSchemas !== undefined);
    if (widget === 'overrides' && !objects.every(({ prefab }) => prefab !== undefined)) continue;
    if (schema.required?.includes(key) || objects.every((object) => object[key] !== undefined)) layout.shown.push(key);
    else if (!objects.every((object) => applies(schema, object, key))) continue;
    else if (!component && !brief) layout.shown.push(key);
    else if (!objects.some((object) => Object.keys(object).some((other) => excludes(schema, key, other))))
      layout.offered.push(key);
  }
  return layout;
}

export interface Surroundings {
  /** The id of the entity that is being edited. */
  owner: string;
  candidates: (reference: Reference) => readonly Json[];
}

/** A new value for this key, as near to valid as the world allows. `siblings` are the other entries of its list. */
export function blankOf(schema: Schema, key: string, around: Surroundings, siblings: readonly Json[] = []): Json {
  const freshId = (): string => {
    const taken = siblings.map((entry) => String(isObject(entry) ? entry.id : entry));
    return idMaker(taken)((schema.title ?? key).toLowerCase());
  };
  const reference = schema['x-ref'];
  if (reference) return around.candidates(reference)[0] ?? schema['x-built-in']?.[0] ?? (reference === 'clip' ? 0 : '');
  switch (widgetOf(schema)) {
    case 'group':
    case 'sentence': {
      const { properties = {}, required = [], oneOf = [] } = variantsOf(schema)[0] ?? schema;
      const keys = [...required, ...oneOf.slice(0, 1).map(tagOf)];
      const isOwnId = (each: string): boolean => each === 'id' && !properties.id?.['x-ref'];
      return Object.fromEntries(
        keys.map((each) => [each, isOwnId(each) ? freshId() : blankOf(properties[each] ?? {}, each, around)]),
      );
    }
    case 'list': {
      const entries: Json[] = [];
      while (entries.length < (schema.minItems ?? 1)) entries.push(blankOf(schema.items ?? {}, key, around, entries));
      return entries;
    }
    case 'vector':
      return schema.default ?? [2 * siblings.length, 0, 0];
    case 'props':
      return {};
    case 'color':
      return schema.default ?? '#ffffff';
    case 'line':
    case 'text':
      return schema.examples?.[0] ?? (key === 'flags' ? freshId() : around.owner);
    default:
      return schema.default ?? schema.const ?? schema.enum?.[0] ?? schema.minimum ?? 0;
  }
}
