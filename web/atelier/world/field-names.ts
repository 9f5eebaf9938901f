// A field as the inspector names it.

import { type Path, type Value, valueAt } from './json.ts';
import { ENTITY_SCHEMAS, type Schema, variantFor } from './schema.ts';
import type { Kind } from './world.ts';

/** The titles that lead to it, such as "Effect 2", "Door", and its schema. A step may be a list entry's id. */
export function describeField(kind: Kind, entity: Value, field: Path): { titles: string[]; schema: Schema } {
  let [schema, value] = [ENTITY_SCHEMAS[kind], entity];
  const titles: string[] = [];
  for (const key of field) {
    const owner = variantFor(schema, value);
    const member = owner['x-kind'] === 'overrides' ? { ...ENTITY_SCHEMAS.object, title: `“${key}”` } : undefined;
    schema = member ?? owner.items ?? owner.properties?.[key] ?? {};
    value = valueAt(value, [key]);
    if (owner['x-kind'] === 'vector') titles.push(`${titles.pop()} ${'XYZ'[Number(key)]}`);
    else if (!owner.items) titles.push(schema.title ?? String(key));
    else titles.splice(-1, 1, `${schema.title ?? owner.title} ${typeof key === 'number' ? key + 1 : `“${key}”`}`);
  }
  return { titles, schema };
}
