// Two creators who each add a box have both made "box". They mean two objects, so the unsaved one takes another id.

import type { Change } from '../world/changes.ts';
import { equal, type JsonObject } from '../world/json.ts';
import type { Renames } from '../world/prefabs.ts';
import { renamedAddress, renamedIn } from '../world/references.ts';
import { entityAt, entityIds, idMaker, sharesIds, type World } from '../world/world.ts';
import type { DraftState } from './state.ts';
import type { Step, UndoLists } from './undo.ts';

function renamedStep({ label, changes }: Step, renames: Renames, world: World): Step {
  const rename = (change: Change): Change => {
    const side = (value?: JsonObject): JsonObject | undefined =>
      value && renamedIn(change.kind, value, 'entity', renames, world.prefabs);
    return { ...renamedAddress(change, 'entity', renames), before: side(change.before), after: side(change.after) };
  };
  return { label, changes: changes.map(rename) };
}

export function giveWay(
  { base, world, unsaved, steps }: DraftState,
  theirs: World,
): { world: World; steps: UndoLists; renames: Renames } {
  const [oldIds, theirIds] = [entityIds(base.document), entityIds(theirs)];
  // The latest version of each, since what has been deleted or undone can still come back.
  const changes = [...[...steps.redo, ...steps.undo].flatMap((step) => step.changes), ...unsaved];
  const mine = new Map(
    changes.filter(({ kind, after }) => after && sharesIds(kind)).map((change) => [change.id, change]),
  );
  const freshId = idMaker([...oldIds, ...theirIds, ...entityIds(world), ...mine.keys()]);
  const namesakes = [...mine.values()]
    .filter(({ id }) => !oldIds.has(id) && theirIds.has(id))
    .filter((change) => !equal(change.after, entityAt(theirs, change)));
  const renames = new Map(namesakes.map(({ id }) => [id, freshId(id)]));
  if (renames.size === 0) return { world, steps, renames };
  const rename = (list: Step[]): Step[] => list.map((step) => renamedStep(step, renames, world));
  return {
    world: renamedIn('world', world, 'entity', renames),
    steps: { undo: rename(steps.undo), redo: rename(steps.redo) },
    renames,
  };
}
