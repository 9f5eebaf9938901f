import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Store, useStore } from '../../common/store.ts';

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
  onSubmit?: (form: FormData) => void;
  onCancel: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, action, danger, onSubmit, onCancel, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    element.current?.showModal();
    return () => queueMicrotask(() => before instanceof HTMLElement && before.focus());
  }, []);
  return (
    <dialog ref={element} class={wide ? 'dialog wide' : 'dialog'} aria-label={title} onClose={onCancel}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.(new FormData(event.currentTarget));
        }}
      >
        <h2>{title}</h2>
        <div class="dialog-body">{children}</div>
        <footer>
          <button class="button" type="button" onClick={onCancel}>
            {action ? 'Cancel' : 'Close'}
          </button>
          {action && (
            <button class={danger ? 'button danger' : 'button primary'} type="submit">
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

export function askText(title: string, label: string, action: string, value = ''): Promise<string | null> {
  return ask<string>((give) => (
    <Dialog
      title={title}
      action={action}
      onSubmit={(form) => give(String(form.get('text')).trim())}
      onCancel={() => give(null)}
    >
      <label class="field">
        <span>{label}</span>
        <input
          name="text"
          required
          pattern=".*\S.*"
          maxLength={MAX_NAME_CHARACTERS}
          autocomplete="off"
          defaultValue={value}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
    </Dialog>
  ));
}
