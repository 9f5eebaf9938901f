// Saving and playing.

import { pageUrl } from '../../common/site.ts';
import { Store } from '../../common/store.ts';
import type { Revision } from '../answers.ts';
import type { Editor } from '../editor.ts';
import { recall, remember } from '../memory.ts';
import { askText } from '../ui/dialogs.tsx';
import { toast } from '../ui/messages.ts';
import { rounded } from '../world/edits.ts';
import { holderOf } from '../world/world.ts';

export const creatorName = new Store(recall('local', 'creator'));

/** False if the creator gives none. */
export async function askName(action: string): Promise<boolean> {
  const name = await askText(
    'Who is editing?',
    'Your name, shown beside your saves',
    action,
    String,
    creatorName.get(),
  );
  if (name === null) return false;
  creatorName.set(name);
  remember('local', 'creator', name);
  return true;
}

export function goToFault(editor: Editor): void {
  const fault = editor.stage.fault.get();
  if (fault?.code) editor.openScript(fault.code);
  else if (fault) editor.reveal(fault.address, fault.field);
}

/** Takes in what is being typed, and waits for the verdict on that. Whatever is wrong is shown. */
export async function requireValid(editor: Editor, verb: string): Promise<void> {
  const typed = editor.typing.handIn();
  if (typed) {
    editor.revealTyped(typed);
    throw new Error(`“${typed.text}” has not been taken. Mend it, or drop it with Escape, before you ${verb}.`);
  }
  const left = await editor.scripts.handIn('ask');
  if (left) {
    editor.openScript({ script: left.script });
    throw new Error(
      `What you typed in “${left.script.id}” must reach the draft before you ${verb}. It is kept meanwhile.`,
    );
  }
  if (!(await editor.stage.verdict())) return;
  goToFault(editor);
  throw new Error(`Mend the error before you ${verb}. Your work is kept in this browser meanwhile.`);
}

/** Gives the revision that has the draft, or null if the creator has backed out. */
export async function save(editor: Editor): Promise<Revision | null> {
  const { draft } = editor;
  await requireValid(editor, 'save');
  if (draft.state.get().unsaved.length === 0) return draft.state.get().base;
  if (creatorName.get() === '' && !(await askName('Save changes'))) return null;
  const note = editor.note.get();
  const saved = await draft.save({ author: creatorName.get(), note: note.trim() }).catch(async (error: unknown) => {
    // A merge may have made a fault, which the validator words better than the server.
    await requireValid(editor, 'save');
    throw error;
  });
  if (saved) {
    if (editor.note.get() === note) editor.note.set('');
    editor.room.saved(saved);
    return saved;
  }
  const { base, unsaved } = draft.state.get();
  if (unsaved.length > 0) toast('Nothing was saved, since the clash is not settled.', 'bad');
  else toast(`Nothing was left to save: the draft is as in revision ${base.revision}.`);
  return unsaved.length > 0 ? null : base;
}

export async function playFromHere(editor: Editor): Promise<void> {
  // A browser allows a new tab only straight after a click, so a verdict that is not in yet is waited for afterwards.
  const isUndecided = (): boolean => editor.stage.judging.get() || editor.scripts.typed.get().length > 0;
  const isSound = !editor.typing.handIn() && (isUndecided() || !editor.stage.fault.get());
  if (!isSound) return requireValid(editor, 'play');
  const tab = window.open('');
  if (!tab) throw new Error('The browser blocked the new tab. Allow pop-ups for this site.');
  tab.opener = null;
  try {
    await requireValid(editor, 'play');
    const { viewport } = editor.stage;
    const [{ url }, at] = await Promise.all([editor.authoring.preview(editor.world), viewport.footing()]);
    const here = { place: editor.place.get(), at: rounded(at).join(), yaw: viewport.yaw().toFixed(1) };
    const start = holderOf(here.place).kind === 'place' ? here : {};
    // The page's own query holds the renderer's options, which suit the run as they suit the view.
    const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...start });
    query.delete('world');
    tab.location.replace(`${pageUrl(url)}&${query}`);
  } catch (error) {
    tab.close();
    throw error;
  }
}
