import { Trash2 } from 'lucide';
import type { VNode } from 'preact';
import { pageUrl } from '../../common/site.ts';
import { Store, useStore } from '../../common/store.ts';
import { save } from '../actions/drafts.ts';
import type { Authoring } from '../authoring.ts';
import { type Editor, useEditor } from '../editor.ts';
import { confirmDanger } from '../ui/dialogs.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { LinkBox } from '../ui/link-box.tsx';
import { attempt, toast } from '../ui/messages.ts';
import { usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';

/** The id of the playtest that this tab published last. */
const published = new Store('');

export async function publish(editor: Editor, revision: number): Promise<void> {
  published.set((await editor.authoring.publish(revision)).id);
  editor.dock.set('Playtests');
  toast(`Revision ${revision} is published. No later edit changes it.`);
}

export async function deletePlaytest(
  authoring: Authoring,
  { id, revision }: { id: string; revision: number },
): Promise<void> {
  const loss =
    "Its link stops working, and its story and everyone's journeys in it are gone for good. Rooms that were made from it stay.";
  if (!(await confirmDanger(`Delete the playtest of revision ${revision}?`, loss, 'Delete the playtest'))) return;
  await authoring.deletePlaytest(id);
  toast(`Deleted the playtest of revision ${revision}.`);
}

export function Playtests(): VNode {
  const editor = useEditor();
  const { base, unsaved } = useStore(editor.draft.state);
  const latest = useStore(published);
  const { value, problem, refresh } = usePolled(() => editor.authoring.playtests());
  const publishDraft = async (): Promise<void> => {
    const saved = await save(editor);
    if (saved) await publish(editor, saved.revision);
  };
  return (
    <div class="roster">
      <div class="actions">
        <button class="button primary" type="button" data-once onClick={() => attempt(publishDraft).then(refresh)}>
          Publish playtest
        </button>
        <p class="muted">
          {unsaved.length > 0 ? 'Saves your changes, and freezes them' : `Freezes revision ${base.revision}`}, with a
          link and a room that no later edit changes.
        </p>
      </div>
      {problem && <p class="empty bad">{problem}</p>}
      <ul aria-label="Published playtests">
        {value?.playtests.map(({ id, url, title, revision, note, publishedAt }) => (
          <li key={id} aria-current={id === latest}>
            <span class="name">
              Revision {revision}
              <small class="byline">{[title, note, moment(publishedAt)].filter(Boolean).join(' · ')}</small>
            </span>
            <LinkBox label={`Link to revision ${revision}`} path={url} />
            <a class="button" href={pageUrl(url)} target="_blank" rel="noreferrer">
              Play
            </a>
            {editor.keyholder.owner && (
              <IconButton
                icon={Trash2}
                label={`Delete the playtest of revision ${revision}`}
                onClick={() => attempt(() => deletePlaytest(editor.authoring, { id, revision })).then(refresh)}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
