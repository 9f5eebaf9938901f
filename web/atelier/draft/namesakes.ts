// Two creators who each add a box have both made "box". They mean two objects, so the unsaved one takes another id.

import type { Change } from '../world/changes.ts';
import { equal, type JsonObject } from '../world/json.ts';
import { renamedIn } from '../world/references.ts';
import { type Address, entityAt, entityIds, idMaker, type Kind, type World } from '../world/world.ts';
import type { DraftState } from './state.ts';
import type { Step, UndoLists } from './undo.ts';

/** From old ids to new ones. */
export type Renames = ReadonlyMap<string, string>;

const sharesIds = (kind: Kind): boolean => kind === 'object' || kind === 'template' || kind === 'item';

/** A model or a place may have the id of an object that was renamed, and keeps it. */
export function renamedAddress<T extends Address>(address: T, renames: Renames): T {
  return { ...address, id: (sharesIds(address.kind) && renames.get(address.id)) || address.id };
}

function renamedStep({ label, changes }: Step, renames: Renames): Step {
  const rename = (change: Change): Change => {
    const side = (value?: JsonObject): JsonObject | undefined =>
      value && renamedIn(change.kind, value, 'entity', renames);
    return { ...renamedAddress(change, renames), before: side(change.before), after: side(change.after) };
  };
  return { label, changes: changes.map(rename) };
}

export function giveWay(
  { base, world, unsaved, steps }: DraftState,
  theirs: World,
): { world: World; steps: UndoLists; renames: Renames } {
  const [oldIds, theirIds] = [entityIds(base.document), entityIds(theirs)];
  const freshId = idMaker([...oldIds, ...theirIds, ...entityIds(world)]);
  const namesakes = unsaved
    .filter(({ kind, id }) => sharesIds(kind) && !oldIds.has(id) && theirIds.has(id))
    .filter((change) => !equal(change.after, entityAt(theirs, change)));
  const renames = new Map(namesakes.map(({ id }) => [id, freshId(id)]));
  if (renames.size === 0) return { world, steps, renames };
  const rename = (list: Step[]): Step[] => list.map((step) => renamedStep(step, renames));
  return {
    world: renamedIn('world', world, 'entity', renames),
    steps: { undo: rename(steps.undo), redo: rename(steps.redo) },
    renames,
  };
}
