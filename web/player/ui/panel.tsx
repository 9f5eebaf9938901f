import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Input } from '../input/input.ts';

interface PanelProps {
  input: Input;
  title: string;
  closeLabel: string;
  /** A further class. */
  look?: string;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

/** A modal dialog, so the browser keeps the focus inside it and closes it on Escape. */
export function Panel({ input, title, closeLabel, look = '', onKeyDown, children }: PanelProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => input.panel.set(null);
  return (
    <dialog ref={dialog} class={`card panel ${look}`} aria-label={title} onCancel={close} onKeyDown={onKeyDown}>
      <header>
        <h2 dir="auto">{title}</h2>
        <button class="button" type="button" onClick={close}>
          {closeLabel}
        </button>
      </header>
      {children}
    </dialog>
  );
}
