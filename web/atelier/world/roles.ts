import type { JsonObject } from './json.ts';
import { COMPONENTS } from './schema.ts';

function keyWith(object: JsonObject, ...roles: (string | undefined)[]): string | undefined {
  return COMPONENTS.find(([key, part]) => object[key] !== undefined && roles.includes(part['x-role']))?.[0];
}

/** The key of its role. An object has at most one. */
export const roleOf = (object: JsonObject): string | undefined => keyWith(object, 'body', 'ghost');

/** Only such an object can be a parent, too. */
export const mayBeSolid = (object: JsonObject): boolean => keyWith(object, 'ghost') === undefined;
