import type { VNode } from 'preact';
import { pageUrl } from '../../common/site.ts';
import { Store, useStore } from '../../common/store.ts';
import { save } from '../actions/drafts.ts';
import { type Editor, useEditor } from '../editor.ts';
import { LinkBox } from '../ui/link-box.tsx';
import { attempt, toast } from '../ui/toasts.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { moment } from '../ui/words.ts';

/** The id of the playtest that this tab published last. */
const published = new Store('');

export async function publish(editor: Editor, revision: number): Promise<void> {
  published.set((await editor.authoring.publish(revision)).id);
  editor.dock.set('Playtests');
  toast(`Revision ${revision} is published. No later edit changes it.`);
}

export function Playtests(): VNode {
  const editor = useEditor();
  const { base, unsaved } = useStore(editor.draft.state);
  const latest = useStore(published);
  const { value, problem } = useLoaded(() => editor.authoring.playtests(), [latest, base.revision]);
  const publishDraft = async (): Promise<void> => {
    const saved = unsaved.length > 0 ? await save(editor) : base;
    if (saved) await publish(editor, saved.revision);
  };
  return (
    <div class="roster">
      <div class="actions">
        <button class="button primary" type="button" onClick={() => attempt(publishDraft)}>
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
              {title}, revision {revision}
              <small class="byline">{[note, moment(publishedAt)].filter(Boolean).join(' · ')}</small>
            </span>
            <LinkBox label={`Link to revision ${revision}`} path={url} />
            <a class="button" href={pageUrl(url)} target="_blank" rel="noreferrer">
              Play
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
