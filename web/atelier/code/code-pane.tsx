import { ArrowLeft, Maximize2, Minimize2 } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import { closeScript } from '../actions/scripts.ts';
import { type Editor, useEditor } from '../editor.ts';
import { recall, remember } from '../memory.ts';
import type { OpenScript } from '../scripts/script-desk.ts';
import { keyLabel } from '../shortcuts.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { countOf } from '../ui/words.ts';
import { scriptPath } from '../world/scripts.ts';
import type { CodeEditor } from './code-editor.ts';

/** It outlasts the pane, and with it each script's cursor and undo steps. */
let loading: Promise<CodeEditor> | undefined;

function loadCodeEditor(editor: Editor): Promise<CodeEditor> {
  loading ??= import('./code-editor.ts').then(({ CodeEditor }) => new CodeEditor(editor));
  return loading;
}

function Problems({ code }: { code: CodeEditor }): VNode {
  const checked = useStore(code.checked);
  const words = { checking: 'Checking…', unavailable: 'Types cannot be checked now', 0: 'No problems' }[checked];
  return (
    <span role="status" aria-label="Problems">
      {words ? (
        <small>{words}</small>
      ) : (
        <button class="link bad" type="button" title="List them" onClick={() => code.showProblems()}>
          {countOf(Number(checked), 'problem')}
        </button>
      )}
    </span>
  );
}

function Text({ code }: { code: CodeEditor }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current?.append(code.element), [code]);
  return <div ref={frame} class="code-text" />;
}

/** Takes the place of the 3D view. */
export function CodePane({ open }: { open: OpenScript }): VNode {
  const editor = useEditor();
  const { value: code, problem } = useLoaded(() => loadCodeEditor(editor), []);
  const isReady = code && open.text !== undefined;
  const [isLarge, setLarge] = useState(recall('local', 'largeCode') === '1');
  useLayoutEffect(() => remember('local', 'largeCode', isLarge ? '1' : ''), [isLarge]);
  const pane = useRef<HTMLElement>(null);
  const sought = useStore(editor.scripts.sought);
  useLayoutEffect(() => {
    if (!sought) return;
    // On a phone the panels are stacked, with this one first.
    pane.current?.closest('.workbench')?.scrollTo(0, 0);
    // After a dialog that has just closed gives the keyboard back. Keys that come too early must not be shortcuts.
    setTimeout(() => (isReady ? code.focus(sought.line) : pane.current?.focus({ preventScroll: true })));
    if (isReady) editor.scripts.sought.set(null);
  }, [sought, isReady]);
  return (
    <section ref={pane} class={isLarge ? 'code large' : 'code'} aria-label="Script" tabIndex={-1}>
      <header class="panel-head">
        <button class="back" type="button" title={keyLabel('Ctrl+E')} onClick={() => closeScript(editor)}>
          <Icon of={ArrowLeft} /> 3D view
        </button>
        <h2 class="name">{scriptPath(open.script)}</h2>
        <small id="code-keys">Escape, then Tab, leaves the text</small>
        {isReady && <Problems code={code} />}
        <IconButton
          icon={isLarge ? Minimize2 : Maximize2}
          label="Fill the window"
          pressed={isLarge}
          onClick={() => setLarge(!isLarge)}
        />
      </header>
      {open.problem && <p class="empty bad">{asSentence(open.problem)} The script is tried again.</p>}
      {problem && (
        <p class="empty bad">
          The code editor could not be downloaded.{' '}
          <button class="button" type="button" onClick={() => location.reload()}>
            Reload
          </button>
        </p>
      )}
      {isReady ? <Text code={code} /> : !problem && !open.problem && <p class="empty">Opening the script…</p>}
    </section>
  );
}
