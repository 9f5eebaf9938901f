import type { IconNode } from 'lucide';
import { h, type VNode } from 'preact';
import { memo } from 'preact/compat';

/** Without a label it is only decoration. */
export const Icon = memo(({ of, label }: { of: IconNode; label?: string }): VNode => {
  return (
    <svg class="icon" viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      {label && <title>{label}</title>}
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
});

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
