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
