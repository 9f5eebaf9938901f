import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../common/api.ts';
import { asSentence } from '../common/text.ts';
import { Authoring } from './authoring.ts';
import type { Editor } from './editor.ts';
import { keepEditorKey, takeEditorKey } from './editor-key.ts';
import { openEditor } from './open-editor.ts';
import { atelierUrl, UnknownWorld } from './site/world-address.ts';
import { Workbench } from './workbench.tsx';

function Gate({ children }: { children: ComponentChildren }): VNode {
  return (
    <main class="screen">
      <div class="card">
        <h1>Darkwind atelier</h1>
        {children}
      </div>
    </main>
  );
}

function KeyForm({ refused, onKey }: { refused: boolean; onKey: (key: string) => void }): VNode {
  const [key, setKey] = useState('');
  const submit = (event: Event): void => {
    event.preventDefault();
    onKey(key.trim());
  };
  return (
    <form class="stack" onSubmit={submit}>
      {refused && (
        <p class="outcome bad" role="alert">
          The server does not accept this editor key.
        </p>
      )}
      <p>Open the editor link that the server printed when it started, or paste its key here.</p>
      <label class="field">
        <span>Editor key</span>
        <input type="password" required value={key} onInput={(event) => setKey(event.currentTarget.value)} />
      </label>
      <button class="button primary" type="submit">
        Open the atelier
      </button>
    </form>
  );
}

export function Atelier(): VNode {
  const [refused, setRefused] = useState(false);
  const [authoring] = useState(() => new Authoring(takeEditorKey(), () => setRefused(true)));
  const [editor, setEditor] = useState<Editor | null>(null);
  const [problem, setProblem] = useState<unknown>(null);
  const [attempts, setAttempts] = useState(0);
  const tryKey = (key: string): void => {
    keepEditorKey(key);
    authoring.key = key;
    setRefused(false);
    setProblem(null);
    setAttempts((count) => count + 1);
  };
  // Pasting the editor link into an open atelier changes only the fragment.
  useEffect(() => addEventListener('hashchange', () => tryKey(takeEditorKey())), []);
  useEffect(() => {
    // The viewport holds the key that it was opened with. Work outlasts the reload, or else the browser asks first.
    if (editor) location.reload();
    else if (authoring.key !== '') openEditor(authoring).then(setEditor, setProblem);
  }, [attempts]);

  if (authoring.key === '' || refused) {
    return (
      <Gate>
        <KeyForm refused={refused} onKey={tryKey} />
      </Gate>
    );
  }
  if (editor) return <Workbench editor={editor} />;
  return (
    <Gate>
      {problem ? (
        <>
          <p class="outcome bad" role="alert">
            {asSentence(messageOf(problem))}
          </p>
          {problem instanceof UnknownWorld ? (
            <a class="button primary" href={atelierUrl(problem.first)}>
              Open “{problem.first}”
            </a>
          ) : (
            <button class="button primary" type="button" onClick={() => tryKey(authoring.key)}>
              Try again
            </button>
          )}
        </>
      ) : (
        <p role="status">Opening the draft…</p>
      )}
    </Gate>
  );
}
