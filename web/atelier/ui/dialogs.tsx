import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../common/api.ts';
import { Store, useStore } from '../../common/store.ts';
import { asOneLine, asSentence, isVisible } from '../../common/text.ts';

/** Fits the server's 128 bytes in any script. */
export const MAX_NAME_CHARACTERS = 40;

/** Null when the creator cancels. */
export type Answer<T> = (value: T | null) => void;

const open = new Store<VNode[]>([]);

/** Shows a dialog until it gives its answer. */
export function ask<T>(dialog: (answer: Answer<T>) => VNode): Promise<T | null> {
  return new Promise((resolve) => {
    const shown = dialog((value) => {
      open.set(open.get().filter((each) => each !== shown));
      resolve(value);
    });
    shown.key = Symbol();
    open.set([...open.get(), shown]);
  });
}

export function Dialogs(): VNode {
  return <>{useStore(open)}</>;
}

interface DialogProps {
  title: string;
  wide?: boolean;
  /** The label of the button that submits. Without one, the dialog can only be closed. */
  action?: string;
  danger?: boolean;
  /** It cannot be submitted yet. */
  disabled?: boolean;
  /** If it fails, the dialog says why, and stays open with all that was typed. */
  onSubmit?: (form: FormData) => unknown;
  onCancel: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, action, danger, disabled, onSubmit, onCancel, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    element.current?.showModal();
    return () => queueMicrotask(() => before instanceof HTMLElement && before.focus());
  }, []);
  const [problem, setProblem] = useState('');
  const busy = useRef(false);
  const submit = async (form: HTMLFormElement): Promise<void> => {
    if (busy.current) return;
    busy.current = true;
    try {
      await onSubmit?.(new FormData(form));
    } catch (error) {
      setProblem(asSentence(messageOf(error)));
    }
    busy.current = false;
  };
  return (
    <dialog ref={element} class={wide ? 'dialog wide' : 'dialog'} aria-label={title} onClose={onCancel}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <h2>{title}</h2>
        <div class="dialog-body">
          {children}
          {problem && (
            <p class="bad" role="alert">
              {problem}
            </p>
          )}
        </div>
        <footer>
          <button class="button" type="button" onClick={onCancel}>
            {action ? 'Cancel' : 'Close'}
          </button>
          {action && (
            <button class={danger ? 'button danger' : 'button primary'} type="submit" disabled={disabled}>
              {action}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}

export async function confirmDanger(title: string, text: string, action: string): Promise<boolean> {
  const answer = await ask<true>((give) => (
    <Dialog title={title} action={action} danger onSubmit={() => give(true)} onCancel={() => give(null)}>
      <p>{text}</p>
    </Dialog>
  ));
  return answer === true;
}

/** Gives what `use` makes of the text. */
export function askText<T>(
  title: string,
  label: string,
  action: string,
  use: (text: string) => T | Promise<T>,
  value = '',
): Promise<T | null> {
  const take = (form: FormData): T | Promise<T> => {
    const text = asOneLine(String(form.get('text')));
    if (!isVisible(text)) throw new Error('Type something that can be seen.');
    return use(text);
  };
  return ask<T>((give) => (
    <Dialog title={title} action={action} onSubmit={async (form) => give(await take(form))} onCancel={() => give(null)}>
      <label class="field">
        <span>{label}</span>
        <input
          name="text"
          required
          maxLength={MAX_NAME_CHARACTERS}
          autocomplete="off"
          defaultValue={value}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
    </Dialog>
  ));
}
