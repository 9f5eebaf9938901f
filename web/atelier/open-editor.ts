import { creatorName } from './actions/drafts.ts';
import type { Authoring } from './authoring.ts';
import type { DraftHost } from './draft/draft.ts';
import { openDraft } from './draft/open-draft.ts';
import { Editor } from './editor.ts';
import { recall, remember } from './memory.ts';
import { settleClashes } from './panels/clash-dialog.tsx';
import type { TypedScript } from './scripts/script-desk.ts';
import type { Typed } from './typing.ts';
import { toast } from './ui/messages.ts';
import { countOf } from './ui/words.ts';
import { findById } from './world/world.ts';

/** It outlasts a reload, and the browser asks before the tab is closed on it. */
function keepTypedText(editor: Editor): void {
  const { typing, note } = editor;
  const name = `typed.${editor.opened.site}`;
  const kept: { entries?: Typed[]; note?: string } = JSON.parse(recall('session', name) || '{}');
  typing.entries.set(kept.entries ?? []);
  note.set(kept.note ?? '');
  const last = kept.entries?.at(-1);
  if (last) editor.revealTyped(last);
  for (const store of [typing.entries, note]) {
    store.subscribe(() =>
      remember('session', name, JSON.stringify({ entries: typing.entries.get(), note: note.get() })),
    );
  }
  addEventListener('beforeunload', (event) => editor.hasTypedText && event.preventDefault());
}

/** The same of scripts, and which of them is open. */
function keepScripts({ scripts, opened, world }: Editor): void {
  const [typedName, openName] = [`scripts.${opened.site}`, `script.${opened.site}`];
  const typed: TypedScript[] = JSON.parse(recall('session', typedName) || '[]');
  scripts.resume(typed);
  const open = findById(world.scripts, recall('session', openName)) ?? typed.at(-1)?.script;
  if (open) scripts.show(open);
  scripts.typed.subscribe(() => remember('session', typedName, JSON.stringify(scripts.typed.get())));
  scripts.open.subscribe(() => remember('session', openName, scripts.open.get()?.script.id ?? ''));
}

export async function openEditor(authoring: Authoring): Promise<Editor> {
  const tookIn: DraftHost['tookIn'] = ({ author, revision, note }, renames, before) => {
    const renamed = [...renames].map(([from, to]) => ` You had both added “${from}”, so yours is now “${to}”.`);
    const news =
      revision > before.revision
        ? `${author || 'Someone'} saved revision ${revision}${note ? `: “${note}”` : ''}.`
        : `The site has gone back to a backup, and is at revision ${revision}. Your unsaved changes are kept.`;
    toast(news + renamed.slice(0, 3).join(''));
    if (renames.size > 0) editor.followRenames('entity', renames);
  };
  const keyholder = await authoring.keyholder();
  if (!keyholder.owner) creatorName.set(keyholder.name);
  const opened = await openDraft(authoring, { settle: settleClashes, tookIn });
  const editor = new Editor(authoring, keyholder, opened, recall('session', 'place'));
  editor.room.follow();
  editor.place.subscribe(() => remember('session', 'place', editor.place.get()));
  keepTypedText(editor);
  keepScripts(editor);

  const { unsaved } = opened.draft.state.get();
  if (unsaved.length > 0) toast(`Recovered ${countOf(unsaved.length, 'unsaved change')}.`);
  if (opened.leftovers > 0)
    toast('Another closed tab also left unsaved work. Open the atelier in a new tab to see it.', 'bad');
  return editor;
}
