import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Authoring } from './authoring.ts';
import { keepEditorKey, takeEditorKey } from './editor-key.ts';
import { SharedRoomCard } from './shared-room-card.tsx';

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

function ApplyHelp(): VNode {
  return (
    <section class="stack help" aria-label="Changing the world">
      <p class="muted">
        To change the world, edit its file and run this with the key from your editor link. It saves the draft and
        applies it; players stay where they are.
      </p>
      <code>darkwind apply world.json --url {location.origin} --editor-key KEY</code>
    </section>
  );
}

export function Atelier(): VNode {
  const [key, setKey] = useState(takeEditorKey);
  const [refused, setRefused] = useState(false);
  const authoring = useMemo(() => new Authoring(key), [key]);
  const tryKey = (next: string): void => {
    keepEditorKey(next);
    setKey(next);
    setRefused(false);
  };
  // Pasting the editor link into an open atelier changes only the fragment.
  useEffect(() => addEventListener('hashchange', () => tryKey(takeEditorKey())), []);

  return (
    <main class="screen">
      <div class="card atelier">
        <h1>Darkwind atelier</h1>
        {key === '' || refused ? (
          <KeyForm refused={refused} onKey={tryKey} />
        ) : (
          <>
            <SharedRoomCard authoring={authoring} onKeyRefused={() => setRefused(true)} />
            <ApplyHelp />
          </>
        )}
      </div>
    </main>
  );
}
