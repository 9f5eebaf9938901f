import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import { addModel } from '../actions/adding.ts';
import { goToFault } from '../actions/drafts.ts';
import { useEditor } from '../editor.ts';
import { attempt, Toasts } from '../ui/toasts.tsx';
import { MODEL_DRAG_TYPE } from './models.tsx';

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

/** What is wrong, for as long as it is. */
function Banners(): VNode {
  const editor = useEditor();
  const { stage, draft, opened } = editor;
  const [fault, failure, clashing] = [useStore(stage.fault), useStore(stage.failure), useStore(draft.clashing)];
  const [storage, server] = [useStore(opened.storageProblem), useStore(opened.serverProblem)];
  const where =
    fault &&
    [fault.address.id || 'The world', ...fault.field.map((key) => (typeof key === 'number' ? key + 1 : key))].join(
      ' › ',
    );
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
        <Banner text={`${where}: ${fault.cause}`} action="Go to the error" onAction={() => goToFault(editor)} />
      )}
      {clashing && (
        <Banner
          text={`${clashing.author || 'Someone else'} saved revision ${clashing.revision}, which clashes with your changes.`}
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
    if (element.current) editor.stage.open(element.current);
  }, [editor]);
  const drop = (event: DragEvent): void => {
    const model = event.dataTransfer?.getData(MODEL_DRAG_TYPE);
    if (model) attempt(() => addModel(editor, model, { x: event.clientX, y: event.clientY }));
  };
  return (
    <main
      ref={element}
      class="view"
      aria-label="3D view"
      aria-busy={useStore(editor.stage.judging)}
      onDragOver={(event) => event.dataTransfer?.types.includes(MODEL_DRAG_TYPE) && event.preventDefault()}
      onDrop={drop}
    >
      <Banners />
      <Toasts />
    </main>
  );
}
