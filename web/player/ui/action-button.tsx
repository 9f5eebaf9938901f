import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import type { Action, Input } from '../input/input.ts';
import { actionLabel, layout } from '../input/labels.ts';

/** A clicked button that kept the focus would take the next Enter, which is meant for the chat. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** Shows the key or pad button that does the same. */
export function ActionButton({ input, action, label }: { input: Input; action: Action; label: string }): VNode {
  const key = actionLabel(action, useStore(input.device), useStore(layout));
  return (
    <button
      class="button chip"
      type="button"
      aria-label={label}
      onMouseDown={keepFocus}
      onClick={() => input.act(action)}
    >
      {key && <kbd>{key}</kbd>}
      {label}
    </button>
  );
}
