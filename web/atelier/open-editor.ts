import { creatorName } from './actions/drafts.ts';
import type { Authoring } from './authoring.ts';
import type { DraftHost } from './draft/draft.ts';
import { openDraft } from './draft/open-draft.ts';
import { Editor } from './editor.ts';
import { nameInWorld, recall, remember } from './memory.ts';
import { settleClashes } from './panels/clash-dialog.tsx';
import type { TypedScript } from './scripts/script-desk.ts';
import { enterWorld } from './site/world-address.ts';
import type { Typed } from './typing.ts';
import { toast } from './ui/messages.ts';
import { countOf } from './ui/words.ts';
import { findById } from './world/world.ts';

/** It outlasts a reload, and the browser asks before the tab is closed on it. */
function keepTypedText(editor: Editor): void {
  const { typing, note } = editor;
  const name = nameInWorld(`typed.${editor.opened.site}`, editor.authoring.worldKey);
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
function keepScripts({ authoring, scripts, opened, world }: Editor): void {
  const typedName = nameInWorld(`scripts.${opened.site}`, authoring.worldKey);
  const openName = nameInWorld(`script.${opened.site}`, authoring.worldKey);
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
  const { site, keyholder, hosted } = await enterWorld(authoring);
  if (!keyholder.owner) creatorName.set(keyholder.name);
  const opened = await openDraft(authoring, site, { settle: settleClashes, tookIn });
  const placeName = nameInWorld('place', authoring.worldKey);
  const editor = new Editor(authoring, keyholder, hosted, opened, recall('session', placeName));
  editor.room.follow();
  editor.place.subscribe(() => remember('session', placeName, editor.place.get()));
  keepTypedText(editor);
  keepScripts(editor);

  const { unsaved } = opened.draft.state.get();
  if (unsaved.length > 0) toast(`Recovered ${countOf(unsaved.length, 'unsaved change')}.`);
  if (opened.leftovers > 0)
    toast('Another closed tab also left unsaved work. Open the atelier in a new tab to see it.', 'bad');
  return editor;
}
