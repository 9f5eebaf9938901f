// A field of the selected entities, as the inspector's widgets read and write it.

import { createContext } from 'preact';
import type { Editor } from '../editor.ts';
import { namesOf } from '../ui/words.ts';
import { withChanged } from '../world/edits.ts';
import { asList, equal, isObject, type JsonObject, type Path, type Value, valueAt, withValue } from '../world/json.ts';
import { ENTITY_SCHEMAS, type Schema, withKey } from '../world/schema.ts';
import { type Address, type Entity, entityAt, type World } from '../world/world.ts';
import { isSettings } from './layout.ts';

type Edit = (value: Value) => Value;

export interface Binding {
  schema: Schema;
  /** From the entity. */
  path: Path;
  title: string;
  required: boolean;
  /** One for each selected entity. */
  values: Value[];
  parent?: Binding;
  /** Changes each of the values. Updates with the same `gesture` are undone together. */
  update(edit: Edit, gesture?: unknown, title?: string): void;
}

interface Inspected {
  addresses: readonly Address[];
  /** The validator's, and those of typed text. */
  faults: { field: Path; cause: string }[];
  sought?: Path;
}

/** The selection, and the fields of it that need to be seen. */
export const Attention = createContext<Inspected>({ addresses: [], faults: [] });

function editedEntities(world: World, addresses: readonly Address[], edit: Edit): World {
  const [first] = addresses;
  if (!first || first.kind === 'world') return edit(world) as World;
  if (!addresses.some((address) => entityAt(world, address))) throw new Error(`“${first.id}” is no longer there.`);
  const edits = addresses.map(({ id }) => [id, edit] as const);
  return withChanged(world, first.kind, first.place, edits, (entity: Entity, how) => how(entity) as Entity);
}

/** The addresses are of one kind and place. */
export function bindEntities(editor: Editor, addresses: readonly Address[]): Binding {
  const schema = ENTITY_SCHEMAS[addresses[0]?.kind ?? 'world'];
  return {
    schema,
    path: [],
    title: schema.title ?? '',
    required: true,
    values: addresses.map((address) => entityAt(editor.world, address)),
    update: (edit, gesture, title = '') =>
      editor.draft.edit(
        `Change the ${title.toLowerCase()} of ${namesOf(addresses)}`,
        (world) => editedEntities(world, addresses, edit),
        gesture,
      ),
  };
}

export function bindKey(parent: Binding, key: string): Binding {
  const schema = parent.schema.properties?.[key] ?? {};
  const required = parent.schema.required?.includes(key) ?? false;
  const title = schema.title ?? key;
  // A script's prop may have a default that is not empty.
  const saysNothing = (value: Value): boolean =>
    !required &&
    schema['x-kind'] !== 'json' &&
    (equal(value, []) ||
      ((isSettings(schema) || schema['x-kind'] === 'props' || schema['x-kind'] === 'overrides') && equal(value, {})));
  const editOwner = (edit: Edit, owner: JsonObject): Value => {
    const value = edit(owner[key]);
    return withKey(parent.schema, owner, key, saysNothing(value) ? undefined : value);
  };
  return {
    schema,
    path: [...parent.path, key],
    title,
    required,
    values: parent.values.map((value) => valueAt(value, [key])),
    parent,
    update: (edit, gesture, what = title) =>
      parent.update((owner) => editOwner(edit, isObject(owner) ? owner : {}), gesture, what),
  };
}

export function bindEntry(parent: Binding, index: number): Binding {
  const schema = parent.schema.items ?? {};
  return {
    schema,
    path: [...parent.path, index],
    title: `${schema.title ?? parent.title} ${index + 1}`,
    required: true,
    values: parent.values.map((value) => asList(value)[index]),
    parent,
    // The entry may be gone by the time that a field hands in what was typed.
    update: (edit, gesture, title) =>
      parent.update(
        (list) => {
          if (index >= asList(list).length) throw new Error('That entry is no longer there.');
          return withValue(list, [index], edit(asList(list)[index]));
        },
        gesture,
        title,
      ),
  };
}

/** The entity's. For an override, that of the prefab's object. */
export function rootOf(binding: Binding): Binding {
  return binding.parent ? rootOf(binding.parent) : binding;
}

/** Of a character: it names only the three clips that nothing is added to. */
function isPlain(character: Value): boolean {
  const { shared, ...clips } = (valueAt(character, ['clips']) ?? {}) as JsonObject;
  const named = Object.keys(clips);
  const isFew = named.length > 0 && named.every((role) => ['idle', 'walk', 'airborne'].includes(role));
  return isFew && !shared && !valueAt(character, ['graph']);
}

/** Some defaults depend on another key, which a schema cannot say. */
export function defaultOf(binding: Binding): Value {
  const entity = rootOf(binding).values[0];
  const field = binding.path.slice(rootOf(binding).path.length).join('.');
  const owner = binding.parent?.values[0];
  const key = binding.path.at(-1);
  // A map is multiplied by these.
  if (key === 'color' && valueAt(owner, ['map']) !== undefined) return '#ffffff';
  if (key === 'emissive' && valueAt(owner, ['emissiveMap']) !== undefined) return '#ffffff';
  if ((key === 'roughness' || key === 'metalness') && valueAt(owner, [`${key}Map`]) !== undefined) return 1;
  if (key === 'feet' || key === 'gaze') return !isPlain(owner);
  if (key === 'shared' && binding.path.at(-2) === 'clips') return !isPlain(binding.parent?.parent?.values[0]);
  if (field === 'door.swing' && !equal(valueAt(entity, ['door', 'slide']) ?? [0, 0, 0], [0, 0, 0])) return 0;
  if (field === 'npc.yaw' && valueAt(entity, ['model']) === undefined) return 0;
  if (field === 'dynamic' && valueAt(entity, ['script']) !== undefined) return true;
  return binding.schema.default;
}

export const MIXED = Symbol('mixed');

export function common<T extends Value>(values: readonly T[]): T | typeof MIXED {
  return values.every((value) => equal(value, values[0])) ? (values[0] as T) : MIXED;
}

/** The value that is in force, be it only the default. */
export function shownValue(binding: Binding): Value | typeof MIXED {
  const fallback = defaultOf(binding);
  return common(binding.values.map((value) => (value === undefined ? fallback : value)));
}
