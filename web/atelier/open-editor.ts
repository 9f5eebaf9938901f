import { creatorName } from './actions/drafts.ts';
import type { Authoring } from './authoring.ts';
import type { DraftHost } from './draft/draft.ts';
import { renamedAddress } from './draft/namesakes.ts';
import { openDraft } from './draft/open-draft.ts';
import { Editor } from './editor.ts';
import { recall, remember } from './memory.ts';
import { settleClashes } from './panels/clash-dialog.tsx';
import { toast } from './ui/toasts.tsx';
import { countOf } from './ui/words.ts';

export async function openEditor(authoring: Authoring): Promise<Editor> {
  const tookIn: DraftHost['tookIn'] = ({ author, revision, note }, renames) => {
    const renamed = [...renames].map(([from, to]) => ` You had both added “${from}”, so yours is now “${to}”.`);
    toast(
      `${author || 'Someone'} saved revision ${revision}${note ? `: “${note}”` : ''}.${renamed.slice(0, 3).join('')}`,
    );
    editor.selection.set(editor.selection.get().map((address) => renamedAddress(address, renames)));
  };
  const { owner, name } = await authoring.keyholder();
  if (!owner) creatorName.set(name);
  const opened = await openDraft(authoring, { settle: settleClashes, tookIn });
  const editor = new Editor(authoring, owner, opened, recall('session', 'place'));
  editor.place.subscribe(() => remember('session', 'place', editor.place.get()));

  const { unsaved } = opened.draft.state.get();
  if (unsaved.length > 0) toast(`Recovered ${countOf(unsaved.length, 'unsaved change')}.`);
  if (opened.leftovers > 0)
    toast('Another closed tab also left unsaved work. Open the atelier in a new tab to see it.', 'bad');
  return editor;
}
