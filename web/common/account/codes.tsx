import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { copyField } from '../clipboard.ts';
import { saveFile } from '../save-file.ts';
import { siteUrl } from '../site.ts';
import { Sheet } from './navigation.tsx';

export function CodesPage({ name, codes, onDone }: { name: string; codes: string[]; onDone: () => void }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [said, setSaid] = useState('');
  const copy = async (): Promise<void> => {
    const isCopied = field.current && (await copyField(field.current));
    setSaid(isCopied ? 'The codes are copied.' : 'The codes are selected: copy them from there.');
  };
  const save = (): void => {
    const heading = `Recovery codes of ${name} at ${siteUrl('/')}\nEach works once.`;
    saveFile(`${location.hostname} recovery codes.txt`, `${heading}\n\n${codes.join('\n')}\n`);
  };
  return (
    <Sheet title="Your recovery codes">
      <p class="muted">
        If you forget the password of <bdi>{name}</bdi>, these are the way back in. Each works once. They are shown only
        now, so put them somewhere safe.
      </p>
      <textarea ref={field} aria-label="Recovery codes" readOnly rows={codes.length} value={codes.join('\n')} />
      <div class="pair">
        <button class="button" type="button" onClick={() => void copy()}>
          Copy
        </button>
        <button class="button" type="button" data-once onClick={save}>
          Save as a file
        </button>
      </div>
      <p class="muted" role="status">
        {said}
      </p>
      <button class="button primary" type="button" onClick={onDone}>
        I have kept them
      </button>
    </Sheet>
  );
}
