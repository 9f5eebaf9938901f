// What each script says of itself.

import type { Script } from 'darkwind';
import { checkJson, type Defaults } from './state.ts';

export type AnyScript = Script<object, object, object, object>;

export interface Declared {
  definition: AnyScript;
  /** Those of an object that sets none. */
  usualProps: Record<string, unknown>;
  props: Defaults;
  state: Defaults;
  roomState: Defaults;
  playerState: Defaults;
}

const KEYS = ['props', 'state', 'roomState', 'playerState', 'prompt', 'version', 'migrate', 'on'];

/** By what `script()` was given. */
export const declarations = new Map<unknown, Declared>();
/** The host has the list, so that it stands once. */
export const handlerNames: string[] = [];

/** By their ids. */
export const scripts: Record<string, Declared> = Object.create(null);
/** Of all scripts together. */
export const roomDefaults: Defaults = Object.create(null);
export const playerDefaults: Defaults = Object.create(null);

function checkKeys(value: unknown, name: string, known?: string[]): asserts value is object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new Error(`${name} must be { … }`);
  const unknown = known && Object.keys(value).find((key) => !known.includes(key));
  if (unknown) throw new Error(`${name} has the unknown key "${unknown}"; expected ${known.join(', ')}`);
}

function defaultsOf(values: unknown, name: string): Defaults {
  const defaults: Defaults = Object.create(null);
  checkKeys(values ?? {}, name);
  for (const [key, value] of Object.entries(values ?? {})) {
    checkJson(value, `${name}.${key}`);
    defaults[key] = JSON.stringify(value);
  }
  return defaults;
}

export function script(definition: AnyScript): AnyScript {
  checkKeys(definition, 'a script', KEYS);
  const { on = {}, migrate, version = 1 } = definition;
  checkKeys(on, '"on"', handlerNames);
  for (const [name, handler] of Object.entries({ ...on, ...(migrate && { migrate }) })) {
    if (typeof handler !== 'function') throw new Error(`${name} must be a function`);
    if (handler.constructor !== Function) throw new Error(`${name} cannot be async or a generator; use self.after()`);
  }
  if (!Number.isInteger(version) || version < 1) throw new Error('version must be a whole number, from 1');
  declarations.set(definition, {
    definition,
    usualProps: Object.freeze({ ...definition.props }),
    props: defaultsOf(definition.props, 'props'),
    state: defaultsOf(definition.state, 'state'),
    roomState: defaultsOf(definition.roomState, 'roomState'),
    playerState: defaultsOf(definition.playerState, 'playerState'),
  });
  return definition;
}
