import { X } from 'lucide';
import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon.tsx';
import { countOf } from '../ui/words.ts';

export function ImportStatus(): VNode {
  const { shelf } = useEditor();
  const [progress, refusals] = [useStore(shelf.progress), useStore(shelf.refusals)];
  return (
    <>
      {progress && (
        <p class="importing" role="status">
          {progress.fraction < 1 ? `Uploading ${countOf(progress.files, 'file')}…` : 'Reading the files…'}
          {progress.fraction < 1 ? <progress value={progress.fraction} /> : <progress key="unknown" />}
        </p>
      )}
      {refusals.length > 0 && (
        <div class="notice bad" role="alert">
          <span>
            <b>Not imported</b>
            {refusals.map((refusal) => (
              <p key={refusal}>{refusal}</p>
            ))}
          </span>
          <IconButton icon={X} label="Dismiss" onClick={() => shelf.refusals.set([])} />
        </div>
      )}
    </>
  );
}
