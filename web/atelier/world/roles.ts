import type { JsonObject } from './json.ts';

/** An object has at most one. */
const ROLES = ['platform', 'door', 'pickup', 'prop', 'npc', 'trigger', 'portal'] as const;
export type Role = (typeof ROLES)[number];

export function roleOf(object: JsonObject): Role | undefined {
  return ROLES.find((role) => object[role] !== undefined);
}

/** Only such an object can be a parent, too. */
export function mayBeSolid(object: JsonObject): boolean {
  return [undefined, 'platform', 'door'].includes(roleOf(object));
}
