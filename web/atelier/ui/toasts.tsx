import { X } from 'lucide';
import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { IconButton } from './icon-button.tsx';
import { dismiss, toasts } from './messages.ts';

export function Toasts(): VNode {
  return (
    <div class="toasts" role="log" aria-label="Messages">
      {useStore(toasts).map((each) => (
        <p key={each.text} class={`notice ${each.tone}`}>
          <span>{each.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(each)} />
        </p>
      ))}
    </div>
  );
}
