import type { IconNode } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../common/icon.tsx';

interface IconButtonProps {
  icon: IconNode;
  label: string;
  /** The tooltip, when it says more than the label. */
  hint?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** A double click counts as one. */
  once?: boolean;
  onClick: (event: MouseEvent) => void;
}

export function IconButton({ icon, label, hint, pressed, disabled, once, onClick }: IconButtonProps): VNode {
  return (
    <button
      class="tool"
      type="button"
      aria-label={label}
      title={hint ?? label}
      aria-pressed={pressed}
      disabled={disabled}
      data-once={once}
      onClick={onClick}
    >
      <Icon of={icon} />
    </button>
  );
}
