// Brings one entity back from an earlier world, with whatever it cannot do without.

import { applyChanges, changesBetween, ownPart } from './changes.ts';
import { objectsOf } from './edits.ts';
import { withDescendants } from './hierarchy.ts';
import { asList, type Path, valueAt, withValue } from './json.ts';
import { candidates, type Namespace, namespaceOf, referencesIn } from './references.ts';
import { withScript } from './scripts.ts';
import { type Address, addressesIn, entityAt, findById, type World } from './world.ts';

/** Those that are entries of the world's own lists, and no entities. */
const LISTED = { flag: ['flags'], attachment: ['traveler', 'attachments'], cue: ['cues'] } satisfies Record<
  string,
  Path
>;
type Listed = keyof typeof LISTED;

const nameOf = (namespace: Namespace | undefined, id: string): string => `${namespace} ${id}`;
const keyOf = ({ kind, id }: Address): string => nameOf(namespaceOf(kind), id);

/** An object may have been in another place. */
export function findIn(world: World, address: Address): Address | undefined {
  return addressesIn(world).find(({ kind, id }) => kind === address.kind && id === address.id);
}

function contentsOf(world: World, { kind, id, place = '' }: Address): Address[] {
  if (kind === 'place') return addressesIn(world).filter((address) => address.place === id);
  const family = kind === 'object' ? withDescendants(objectsOf(world, place), [id]) : [];
  return family.map((object) => ({ kind, id: object.id, place }));
}

/** Puts a flag, an attachment or a cue back in its list. */
function withEntry(world: World, source: World, namespace: Listed, id: string): World {
  if (candidates(world, namespace, '').includes(id)) return world;
  const path = LISTED[namespace];
  const entry = asList(valueAt(source, path)).find((each) => (valueAt(each, ['id']) ?? each) === id);
  if (entry === undefined || (namespace === 'attachment' && !world.traveler)) return world;
  return withValue(world, path, [...asList(valueAt(world, path)), entry]) as World;
}

/**
 * `address` is in `source`. What it holds comes back too, if it was gone itself. With `whole`, all that it held is as
 * it was then. Nothing is removed.
 */
export function restored(world: World, source: World, address: Address, whole: boolean): World {
  // A script that has been renamed since still lies at its path, and so takes that text.
  const script = address.kind === 'script' ? findById(source.scripts, address.id) : undefined;
  if (script && !findById(world.scripts, script.id)) return withScript(world, script);
  const present = new Set(addressesIn(world).map(keyOf));
  const earlier = new Map(addressesIn(source).map((each) => [keyOf(each), each]));
  const wanted = new Map([[keyOf(address), address]]);
  const want = (key: string, evenIfThere = false): void => {
    const found = earlier.get(key);
    if (found && (evenIfThere || !present.has(key))) wanted.set(key, found);
  };
  if (whole || !present.has(keyOf(address))) for (const each of contentsOf(source, address)) want(keyOf(each), whole);

  const entries: [Listed, string][] = [];
  // The loop goes on through what it adds.
  for (const each of wanted.values()) {
    if (each.place !== undefined) want(nameOf('place', each.place));
    if (each.kind === 'place' && !present.has(keyOf(each)))
      for (const held of contentsOf(source, each)) want(keyOf(held));
    for (const [namespace, id] of referencesIn(source, each.kind, ownPart(each.kind, entityAt(source, each)) ?? {})) {
      if (Object.hasOwn(LISTED, namespace)) entries.push([namespace as Listed, id]);
      else want(nameOf(namespace, id));
      const attachment = namespace === 'attachment' ? findById(source.traveler?.attachments, id) : undefined;
      const cue = namespace === 'cue' ? findById(source.cues, id) : undefined;
      for (const needed of cue ? referencesIn(source, 'world', { cues: [cue] }) : []) want(nameOf(...needed));
      for (const part of asList(attachment?.parts)) want(nameOf('model', String(valueAt(part, ['model']))));
    }
  }
  const changes = changesBetween(world, source).filter((change) => wanted.has(keyOf(change)));
  return entries.reduce(
    (next, [namespace, id]) => withEntry(next, source, namespace, id),
    applyChanges(world, changes),
  );
}
