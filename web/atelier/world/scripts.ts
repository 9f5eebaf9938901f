// A world's scripts. Objects name one by its id, and other scripts by its path.

import { equal, valueAt, withKeys, withValue } from './json.ts';
import {
  type Address,
  cutToId,
  type Entity,
  entityAt,
  findById,
  idMaker,
  type Kind,
  pathOf,
  placesAndPrefabs,
  type Script,
  type World,
  withList,
} from './world.ts';

/** One line of a script, from 1. */
export interface ScriptLine {
  script: Script;
  line?: number;
}

const usualPath = (id: string): string => `scripts/${id}.ts`;

export const scriptPath = ({ id, path }: Pick<Script, 'id' | 'path'>): string => path ?? usualPath(id);

/** As the server writes it: without a path that goes without saying. */
export function placedAt(script: Script, path: string): Script {
  return withKeys(script, { path: path === usualPath(script.id) ? undefined : path });
}

export function scriptAt(world: World, path: string): Script | undefined {
  return world.scripts?.find((script) => scriptPath(script) === path);
}

/** What this script is now, whether its id or its path has changed. */
export function findScript(world: World, script: Script): Script | undefined {
  return scriptAt(world, scriptPath(script)) ?? findById(world.scripts, script.id);
}

/** Gives the script this one's text, or brings it back if it is gone. */
export function withScript(world: World, script: Script): World {
  const old = findScript(world, script);
  const { scripts = [] } = world;
  const next = old ? scripts.with(scripts.indexOf(old), { ...old, sha256: script.sha256 }) : [...scripts, script];
  return { ...world, scripts: next };
}

/** A script that has been renamed may still lie where this one usually would. */
export function newScript(world: World, id: string, sha256: string): Script {
  const stems = (world.scripts ?? []).map((script) => /^scripts\/(.*)\.ts$/.exec(scriptPath(script))?.[1] ?? '');
  return placedAt({ id, sha256 }, usualPath(idMaker(stems)(id)));
}

/** Each takes the place of the script at its path, or else is named after its file. */
export function withScriptFiles(world: World, files: readonly { file: string; sha256: string }[]): World {
  const freshId = idMaker((world.scripts ?? []).map(({ id }) => id));
  return files.reduce((next, { file, sha256 }) => {
    const stem = file.slice(file.lastIndexOf('/') + 1, -'.ts'.length);
    const name = cutToId(stem);
    const script = scriptAt(next, file) ?? placedAt({ id: freshId(name || 'script'), sha256 }, file);
    return withScript(next, { ...script, sha256 });
  }, world);
}

/** The objects and templates that have it. */
export function holdersOf(world: World, script: string): Address[] {
  const among = (kind: Kind, place: string, list: readonly Entity[] = []): Address[] =>
    list
      .filter((each) => each.script && valueAt(each.script, ['id']) === script)
      .map(({ id }) => ({ kind, id, place }));
  return placesAndPrefabs(world).flatMap(({ id, objects, templates }) => [
    ...among('object', id, objects),
    ...among('template', id, templates),
  ]);
}

/** Its holders stay, without it. */
export function withoutScript(world: World, id: string): World {
  const others = (world.scripts ?? []).filter((script) => script.id !== id);
  return holdersOf(world, id).reduce(
    (next, holder) => withValue(next, [...(pathOf(world, holder) ?? []), 'script'], undefined) as World,
    withList(world, ['scripts'], others),
  );
}

/** The objects and templates that have this script, and set this prop. */
export function settersOf(world: World, script: string, prop: string): Address[] {
  const isSet = (holder: Address): boolean => valueAt(entityAt(world, holder), ['script', 'props', prop]) !== undefined;
  return holdersOf(world, script).filter(isSet);
}

export function withoutProp(world: World, script: string, prop: string): World {
  return settersOf(world, script, prop).reduce((next, holder) => {
    const path = [...(pathOf(world, holder) ?? []), 'script', 'props'];
    const left = withValue(valueAt(next, path), [prop], undefined);
    return withValue(next, path, equal(left, {}) ? undefined : left) as World;
  }, world);
}

/** Reads the engine's "scripts/coin.ts:12: message", in which the line may be missing. */
export function locate(world: World, failure: string): (ScriptLine & { message: string }) | undefined {
  const script = world.scripts?.find((each) => failure.startsWith(`${scriptPath(each)}:`));
  if (!script) return undefined;
  const [, line, message = ''] = /^(?::(\d+))?: ?(.*)$/s.exec(failure.slice(scriptPath(script).length)) ?? [];
  return { script, line: line === undefined ? undefined : Number(line), message };
}
