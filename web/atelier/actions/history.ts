// Going back: undo, redo, and what earlier revisions had.

import type { Direction } from '../draft/undo.ts';
import { type Editor, worldPageOf } from '../editor.ts';
import { toast } from '../ui/messages.ts';
import { countOf } from '../ui/words.ts';
import { type Change, changesBetween } from '../world/changes.ts';
import { differences, reusing } from '../world/json.ts';
import { findIn, restored } from '../world/restoring.ts';
import { type Address, asPlace, entityAt, holderOf, placeOf, WORLD } from '../world/world.ts';

/** Goes to where the changes are, and selects what is left of them. */
function show(editor: Editor, changes: Change[]): void {
  // The first kind is the subject: a model that was renamed, and not the objects that name it.
  const first = changes.find(({ kind }) => kind !== 'world') ?? changes[0];
  if (first?.kind === 'world') {
    editor.worldPage.set(worldPageOf(differences(first.before, first.after)[0]?.path[0]));
    editor.select([WORLD]);
  } else if (first && !(first.kind === 'prefab' && editor.place.get() === asPlace(first.id))) {
    const left = changes.filter(({ kind, place, after }) => kind === first.kind && place === first.place && after);
    if (left.length > 0)
      editor.select(
        left.slice(0, first.kind === 'object' ? undefined : 1).map(({ kind, id, place }) => ({ kind, id, place })),
      );
    else if (first.place !== editor.place.get() && placeOf(editor.world, first.place))
      editor.select([holderOf(first.place ?? '')]);
  }
}

export async function step(editor: Editor, direction: Direction): Promise<void> {
  await editor.scripts.handIn();
  const taken = await editor.draft.step(direction);
  if (!taken) return;
  show(editor, taken.changes);
  toast(
    taken.changes.length > 0
      ? `${direction === 'undo' ? 'Undid' : 'Redid'} “${taken.label}”.`
      : `Nothing of “${taken.label}” was left to ${direction}.`,
  );
}

export async function restoreWorld(editor: Editor, revision: number): Promise<void> {
  await editor.scripts.handIn();
  const { document } = await editor.authoring.revision(revision);
  if (changesBetween(editor.world, document).length === 0)
    return toast(`Nothing differs: the draft is as in revision ${revision}.`);
  editor.draft.edit(`Restore revision ${revision}`, (world) => reusing(world, document));
  toast(`The draft is as it was in revision ${revision}. Save to keep that, or undo.`);
}

/** With `whole`, all that it held is as it was then too. */
export async function restoreEntity(editor: Editor, address: Address, revision: number, whole = false): Promise<void> {
  await editor.scripts.handIn();
  const { document } = await editor.authoring.revision(revision);
  const name = address.id || "the world's settings";
  const found = findIn(document, address);
  if (!found) throw new Error(`Revision ${revision} has no “${name}”, so nothing was changed.`);
  const next = restored(editor.world, document, found, whole);
  const changes = changesBetween(editor.world, next);
  if (changes.length === 0) return toast(`Nothing differs: the draft has ${name} as in revision ${revision}.`);
  editor.draft.edit(`Restore ${name}`, () => next);
  const now = entityAt(next, found) ? found : { ...found, id: changes[0]?.id ?? '' };
  editor.select([now]);
  const others = changes.filter(({ kind, id, after }) => after && (kind !== now.kind || id !== now.id)).length;
  toast(
    `Restored ${name} as in revision ${revision}${others > 0 ? `, with ${countOf(others, 'thing')} that it holds or needs` : ''}. Save to keep that, or undo.`,
  );
}
