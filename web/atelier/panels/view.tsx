import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import { addShowing } from '../actions/adding.ts';
import { goToFault } from '../actions/drafts.ts';
import { CodePane } from '../code/code-pane.tsx';
import { useEditor } from '../editor.ts';
import type { TypedScript } from '../scripts/script-desk.ts';
import { keyOf } from '../typing.ts';
import { attempt } from '../ui/messages.ts';
import { Toasts } from '../ui/toasts.tsx';
import { namesOf } from '../ui/words.ts';
import { openViewport } from '../viewport/open-viewport.ts';
import { BrushBar } from './brush-bar.tsx';
import { culpritsOf } from './clash-dialog.tsx';
import { draggedIn, isDragOfOurs } from './dragging.ts';
import { RehearsalBar } from './rehearsal-bar.tsx';

/** It outlasts the panel, which goes while a key is being asked for. */
const container = Object.assign(document.createElement('div'), { className: 'stage' });

function Banner({ text, action, onAction }: { text: string; action?: string; onAction?: () => unknown }): VNode {
  return (
    <p class="notice bad" role="alert">
      <span>{text}</span>
      {onAction && (
        <button class="button" type="button" onClick={() => attempt(onAction)}>
          {action}
        </button>
      )}
    </p>
  );
}

/** Text that has not been taken, in boxes that are no longer on the screen. */
function StrandedText(): VNode {
  const editor = useEditor();
  const { typing } = editor;
  const boxes = useStore(typing.boxes);
  const stranded = useStore(typing.entries).filter((typed) => !boxes.has(keyOf(typed)));
  return (
    <>
      {stranded.map((typed) => (
        <p key={keyOf(typed)} class="notice bad" role="alert">
          <span>
            {namesOf(typed.addresses)} › {typed.label}: “{typed.text}” has not been taken. {typed.problem}
          </span>
          <button class="button" type="button" onClick={() => editor.revealTyped(typed)}>
            Go to it
          </button>
          <button class="button" type="button" onClick={() => typing.drop(typed)}>
            Drop it
          </button>
        </p>
      ))}
    </>
  );
}

/** Scripts whose typed text the draft has not been able to take. */
function StrandedScripts(): VNode {
  const editor = useEditor();
  const { scripts } = editor;
  const isServerDown = useStore(editor.opened.serverProblem) !== '';
  const banner = ({ script, trouble }: TypedScript): VNode | undefined => {
    // That has a banner of its own.
    if (!trouble || (trouble.kind === 'unsent' && isServerDown)) return undefined;
    const text = `What you typed in “${script.id}” is not in the draft yet, and is kept in this tab. ${asSentence(trouble.cause)}`;
    if (trouble.kind === 'clash')
      return <Banner key={script.id} text={text} action="Review the clash" onAction={() => scripts.handIn('ask')} />;
    if (trouble.kind === 'unsent') return <Banner key={script.id} text={text} />;
    return (
      <p key={script.id} class="notice bad" role="alert">
        <span>{text}</span>
        <button class="button" type="button" onClick={() => editor.openScript({ script })}>
          Go to it
        </button>
        <button class="button" type="button" onClick={() => scripts.drop(script)}>
          Drop it
        </button>
      </p>
    );
  };
  return <>{useStore(scripts.typed).map(banner)}</>;
}

/** What is wrong, for as long as it is. */
function Banners(): VNode {
  const editor = useEditor();
  const { stage, draft, opened } = editor;
  const [fault, failure, clashes] = [useStore(stage.fault), useStore(stage.failure), useStore(draft.clashes)];
  const [storage, server] = [useStore(opened.storageProblem), useStore(opened.serverProblem)];
  return (
    <div class="banners">
      {failure && (
        <Banner
          text={`The 3D view has stopped. ${asSentence(failure)}`}
          action="Reload"
          onAction={() => location.reload()}
        />
      )}
      {fault && (
        <Banner text={`${fault.where}: ${fault.cause}`} action="Go to the error" onAction={() => goToFault(editor)} />
      )}
      <StrandedText />
      <StrandedScripts />
      {clashes.length > 0 && (
        <Banner
          text={`What ${culpritsOf(clashes)} saved clashes with your changes.`}
          action="Review the clash"
          onAction={() => draft.catchUp('ask')}
        />
      )}
      {storage && <Banner text={storage} />}
      {server && <Banner text={`${asSentence(server)} You can go on editing, and save when it is back.`} />}
    </div>
  );
}

export function View(): VNode {
  const editor = useEditor();
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    element.current?.prepend(container);
    const { key, root } = editor.authoring;
    editor.stage.open((onEvent) => openViewport({ container, editorKey: key, root, onEvent }));
  }, [editor]);
  const open = useStore(editor.scripts.open);
  const drop = (event: DragEvent): void => {
    const dragged = draggedIn(event);
    if (dragged) attempt(() => addShowing(editor, ...dragged, { x: event.clientX, y: event.clientY }));
  };
  return (
    <main
      ref={element}
      class="view"
      aria-label="3D view"
      aria-busy={useStore(editor.stage.judging)}
      onDragOver={(event) => isDragOfOurs(event) && event.preventDefault()}
      onDrop={drop}
    >
      {open ? <CodePane open={open} /> : <BrushBar />}
      {!open && <RehearsalBar />}
      <Banners />
      <Toasts />
    </main>
  );
}
