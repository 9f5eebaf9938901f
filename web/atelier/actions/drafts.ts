// Saving, undoing, restoring and playing.

import { pageUrl } from '../../common/site.ts';
import { Store } from '../../common/store.ts';
import type { Revision } from '../answers.ts';
import type { Direction } from '../draft/undo.ts';
import type { Editor } from '../editor.ts';
import { recall, remember } from '../memory.ts';
import { askText } from '../ui/dialogs.tsx';
import { toast } from '../ui/toasts.tsx';
import { applyChanges, missingPlace, restoring } from '../world/changes.ts';
import { rounded } from '../world/edits.ts';
import { reusing } from '../world/json.ts';
import type { Address } from '../world/world.ts';

export const creatorName = new Store(recall('local', 'creator'));

/** False if the creator gives none. */
export async function askName(action: string): Promise<boolean> {
  const name = await askText('Who is editing?', 'Your name, shown beside your saves', action, creatorName.get());
  if (name === null) return false;
  creatorName.set(name);
  remember('local', 'creator', name);
  return true;
}

export function goToFault(editor: Editor): void {
  const fault = editor.stage.fault.get();
  if (fault) editor.reveal(fault.address, fault.field);
}

/** Shows the fault, when the validator has found one. */
function refuseIfFaulty(editor: Editor, verb: string): void {
  if (editor.stage.judging.get() || !editor.stage.fault.get()) return;
  goToFault(editor);
  throw new Error(`Mend the error before you ${verb}. Your work is kept in this browser meanwhile.`);
}

export async function save(editor: Editor): Promise<Revision | null> {
  refuseIfFaulty(editor, 'save');
  if (creatorName.get() === '' && !(await askName('Save changes'))) return null;
  const saved = await editor.draft.save({ author: creatorName.get(), note: editor.note.get().trim() });
  if (!saved) return null;
  editor.note.set('');
  editor.room.saved(saved);
  return saved;
}

/** Selects the objects that it changed, if they are in view. */
export async function step(editor: Editor, direction: Direction): Promise<void> {
  const changes = await editor.draft.step(direction);
  const shown = changes.filter(({ kind, place, after }) => kind === 'object' && place === editor.place.get() && after);
  if (shown.length > 0 && shown.length === changes.length) editor.selectObjects(shown.map(({ id }) => id));
}

export async function restoreWorld(editor: Editor, revision: number): Promise<void> {
  const { document } = await editor.authoring.revision(revision);
  editor.draft.edit(`Restore revision ${revision}`, (world) => reusing(world, document));
  toast(`The draft is as it was in revision ${revision}. Save to keep that, or undo.`);
}

export async function restoreEntity(editor: Editor, address: Address, revision: number): Promise<void> {
  const { document } = await editor.authoring.revision(revision);
  const changes = restoring(editor.world, document, address);
  const name = address.id || "the world's settings";
  const lost = missingPlace(editor.world, changes);
  if (lost !== undefined) throw new Error(`Restore the place “${lost}” first.`);
  if (changes.length === 0) return toast(`Nothing differs: the draft has ${name} as in revision ${revision}.`);
  editor.draft.edit(`Restore ${name}`, (world) => applyChanges(world, changes));
  const made = changes.findLast(({ kind, after }) => kind === address.kind && after);
  if (made) editor.select([{ kind: made.kind, id: made.id, place: made.place }]);
  toast(`Restored ${name} as in revision ${revision}. Save to keep that, or undo.`);
}

export async function playFromHere(editor: Editor): Promise<void> {
  refuseIfFaulty(editor, 'play');
  // A browser allows a new tab only straight after a click.
  const tab = window.open('');
  if (!tab) throw new Error('The browser blocked the new tab. Allow pop-ups for this site.');
  tab.opener = null;
  try {
    const { viewport } = editor.stage;
    const [{ url }, at] = await Promise.all([editor.authoring.preview(editor.world), viewport.surfaceAt()]);
    const start = { place: editor.place.get(), at: rounded(at).join(), yaw: viewport.yaw().toFixed(1) };
    // The page's own query holds the renderer's options, which suit the run as they suit the view.
    const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...start });
    tab.location.replace(`${pageUrl(url)}&${query}`);
  } catch (error) {
    tab.close();
    throw error;
  }
}
