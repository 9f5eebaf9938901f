import { X } from 'lucide';
import type { VNode } from 'preact';
import { messageOf } from '../../common/api.ts';
import { Store, useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import { IconButton } from './icon.tsx';

const MAX_TOASTS = 3;
const SHOWN_MS = { good: 5000, bad: 15_000 };

interface Toast {
  text: string;
  tone: keyof typeof SHOWN_MS;
}

const toasts = new Store<Toast[]>([]);

function dismiss(gone: Toast): void {
  toasts.set(toasts.get().filter((each) => each !== gone));
}

export function toast(text: string, tone: Toast['tone'] = 'good'): void {
  const added = { text, tone };
  toasts.set([...toasts.get().filter((each) => each.text !== text), added].slice(-MAX_TOASTS));
  setTimeout(() => dismiss(added), SHOWN_MS[tone]);
}

/** Runs what the creator asked for, and says so if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast(asSentence(messageOf(error)), 'bad');
  }
}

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
