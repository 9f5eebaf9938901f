import type { IconNode } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import type { Action, Input } from '../input/input.ts';
import { actionLabel, layout } from '../input/labels.ts';

/** A clicked button that kept the focus would take the next Enter, which is meant for the chat. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

interface ActionButtonProps {
  input: Input;
  action: Action;
  label: string;
  /** In the label's place, on a narrow screen. */
  icon?: IconNode;
}

/** Shows the key or pad button that does the same. */
export function ActionButton({ input, action, label, icon }: ActionButtonProps): VNode {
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
      {icon && <Icon of={icon} />}
      <span>{label}</span>
    </button>
  );
}
