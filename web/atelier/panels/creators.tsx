import type { VNode } from 'preact';
import type { CreatorKey } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { showOnce } from '../rooms/room-dialogs.tsx';
import { askText, confirmDanger } from '../ui/dialogs.tsx';
import { attempt, toast } from '../ui/messages.ts';
import { usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';

/** The owner's list of those who have a key to this world. */
export function Creators(): VNode {
  const { authoring, hosted } = useEditor();
  const { value, problem, refresh } = usePolled(() => authoring.keys());
  const issue = async (): Promise<void> => {
    const issued = await askText('New creator', 'Their name, shown beside their saves', 'Issue a key', (name) =>
      authoring.issueKey(name),
    );
    if (issued) await showOnce(`The link for ${issued.name}`, 'Editor link', issued.url);
  };
  const revoke = async ({ id, name }: CreatorKey): Promise<void> => {
    const effect = 'It stops working at once, and so do the invitations that they made. What they have saved stays.';
    if (!(await confirmDanger(`Revoke the key of ${name}?`, effect, 'Revoke the key'))) return;
    await authoring.revokeKey(id);
    toast(`Revoked the key of ${name}.`);
  };
  return (
    <div class="roster">
      <div class="actions">
        <button class="button primary" type="button" onClick={() => attempt(issue).then(refresh)}>
          New creator…
        </button>
        <p class="muted">
          A creator edits, applies, publishes, releases and invites, in “{hosted.id}” and no other world.
        </p>
      </div>
      {problem && <p class="empty bad">{problem}</p>}
      <ul aria-label="Creators">
        {value?.keys.map((key) => (
          <li key={key.id}>
            <span class="name">
              {key.name}
              <small class="byline">Since {moment(key.createdAt)}</small>
            </span>
            <button class="button" type="button" onClick={() => attempt(() => revoke(key)).then(refresh)}>
              Revoke…
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
