import { X } from 'lucide';
import type { VNode } from 'preact';
import { type Store, useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { countOf } from '../ui/words.ts';

function Remarks({ title, of, isBad }: { title: string; of: Store<string[]>; isBad?: boolean }): VNode | null {
  const remarks = useStore(of);
  if (remarks.length === 0) return null;
  return (
    <div class={isBad ? 'notice bad' : 'notice'} role={isBad ? 'alert' : 'status'}>
      <span>
        <b>{title}</b>
        {remarks.map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
      </span>
      <IconButton icon={X} label="Dismiss" onClick={() => of.set([])} />
    </div>
  );
}

export function ImportStatus(): VNode {
  const { shelf } = useEditor();
  const progress = useStore(shelf.progress);
  return (
    <>
      {progress && (
        <p class="importing" role="status">
          {progress.fraction < 1 ? `Uploading ${countOf(progress.files, 'file')}…` : 'Reading the files…'}
          {progress.fraction < 1 ? <progress value={progress.fraction} /> : <progress key="unknown" />}
        </p>
      )}
      <Remarks title="Not imported" of={shelf.refusals} isBad />
      <Remarks title="Imported, with warnings" of={shelf.warnings} />
    </>
  );
}
