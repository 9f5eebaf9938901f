import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AuditEntry } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';

function doerOf({ role, who }: AuditEntry): string {
  return who && who !== role ? `${who} (${role})` : role;
}

/** Who released, banned or issued what. */
export function Audit(): VNode {
  const { authoring, keyholder, hosted } = useEditor();
  /** The `before` of each page after the first. */
  const [pages, setPages] = useState<number[]>([]);
  const { value, problem, refresh } = usePolled(() => authoring.audit(pages.at(-1)));
  const next = value?.next;
  const turnTo = (befores: number[]): void => {
    setPages(befores);
    refresh();
  };
  return (
    <div class="roster">
      <div class="actions">
        <p class="muted">Who did what {keyholder.owner ? 'on the whole site' : `in “${hosted.id}”`}, newest first.</p>
        <button class="button" type="button" disabled={pages.length === 0} onClick={() => turnTo(pages.slice(0, -1))}>
          Newer
        </button>
        <button
          class="button"
          type="button"
          disabled={!next}
          onClick={() => next && next !== pages.at(-1) && turnTo([...pages, next])}
        >
          Older
        </button>
      </div>
      {problem && <p class="empty bad">{problem}</p>}
      <ul key={pages.length} aria-label="Audit log">
        {value?.entries.map((entry) => (
          <li key={entry.number}>
            <span class="entry">
              <b>{entry.action}</b> {entry.subject}
              {entry.detail && <span class="muted"> · {entry.detail}</span>}
              <small>
                {[doerOf(entry), keyholder.owner && entry.world && `in ${entry.world}`, moment(entry.time)]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            </span>
          </li>
        ))}
      </ul>
      {value?.entries.length === 0 && <p class="empty">Nothing has been recorded yet.</p>}
    </div>
  );
}
