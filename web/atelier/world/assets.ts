import type { Arrival } from '../answers.ts';
import { ownPart } from './changes.ts';
import { asList, type Value, valueAt } from './json.ts';
import { referencesIn } from './references.ts';
import {
  type Address,
  type ArtKind,
  type Asset,
  addressesIn,
  artOf,
  cutToId,
  type Entity,
  entityAt,
  freeId,
  LISTS,
  placesAndPrefabs,
  type World,
  withList,
} from './world.ts';

/** "kit/stairs.gltf.glb" is "stairs". */
function idOf(kind: ArtKind, file: string): string {
  const name = file.slice(file.lastIndexOf('/') + 1).replace(/(\.gltf)?\.[a-z][a-z\d]{1,3}$/i, '');
  return cutToId(name) || kind;
}

/** A file that has come, and the asset that it may be a new version of. */
export interface Match {
  kind: ArtKind;
  arrival: Arrival;
  asset?: Asset;
  /** The asset came from that very file, and not from its namesake in another folder. */
  sure?: boolean;
}

/** The innermost first. The server keeps what came by itself in a folder for its kind. */
function foldersOf(kind: ArtKind, file: string): string[] {
  const steps = file.split('/').slice(0, -1);
  return steps.slice(Number(steps[0] === LISTS[kind])).reverse();
}

/** Each way in which the two may belong together. A higher rank is a likelier one. */
function likenesses(kind: ArtKind, arrival: Arrival, asset: Asset): (Match & { rank: number })[] {
  const origins = arrival.namesakes
    .filter(({ sha256 }) => sha256 === asset.sha256)
    .map(({ file }) => foldersOf(kind, file));
  if (origins.length === 0 && asset.id === idOf(kind, arrival.file)) origins.push([]);
  const own = foldersOf(kind, arrival.file);
  return origins.map((folders) => {
    const differs = own.findIndex((folder, i) => i < folders.length && folder !== folders[i]);
    const shared = differs < 0 ? Math.min(own.length, folders.length) + 1 : differs / own.length;
    return { kind, arrival, asset, sure: differs < 0, rank: 2 * shared + Number(asset.sha256 === arrival.sha256) / 2 };
  });
}

/** No two are matched with one asset. */
export function matchAssets(kind: ArtKind, assets: readonly Asset[], arrivals: readonly Arrival[]): Match[] {
  const likeliestFirst = arrivals
    .flatMap((arrival) => assets.flatMap((asset) => likenesses(kind, arrival, asset)))
    .sort((a, b) => b.rank - a.rank);
  const matches = new Map<Arrival, Match>();
  const taken = new Set<Asset | undefined>();
  for (const { arrival, asset, sure } of likeliestFirst) {
    if (matches.has(arrival) || taken.has(asset)) continue;
    matches.set(arrival, { kind, arrival, asset, sure });
    taken.add(asset);
  }
  return arrivals.map((arrival) => matches.get(arrival) ?? { kind, arrival });
}

/** Each takes the place of its asset, or else gets an id of its own. */
export function withAssets(world: World, matches: readonly Match[]): World {
  return matches.reduce((next, { kind, arrival, asset }) => {
    const list = artOf(next, kind);
    const index = list.findIndex(({ id }) => id === asset?.id);
    const entry = { ...(list[index] ?? { id: freeId(idOf(kind, arrival.file), list) }), sha256: arrival.sha256 };
    return withList(next, [LISTS[kind]], index < 0 ? [...list, entry] : list.with(index, entry));
  }, world);
}

/** All that names an asset. Scripts may use it besides. */
export function namersOf(world: World, kind: ArtKind, id: string): Address[] {
  return addressesIn(world).filter((address) =>
    referencesIn(world, address.kind, ownPart(address.kind, entityAt(world, address)) ?? {}).some(
      ([namespace, named]) => namespace === kind && named === id,
    ),
  );
}

/** The ids of whatever shows a model, in itself, in a part or as a plant. */
export function usersOf(world: World, model: string): Record<'objects' | 'templates' | 'attachments', string[]> {
  const isIt = (look: Value): boolean => valueAt(look, ['model']) === model;
  const among = (list: readonly Entity[] = []): string[] =>
    list
      .filter((each) => [each, ...asList(each.parts), ...asList(valueAt(each, ['terrain', 'plants']))].some(isIt))
      .map(({ id }) => id);
  return {
    objects: placesAndPrefabs(world).flatMap(({ objects }) => among(objects)),
    templates: world.places.flatMap(({ templates }) => among(templates)),
    attachments: among(world.traveler?.attachments),
  };
}
