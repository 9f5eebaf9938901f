import { messageOf } from '../../common/api.ts';
import { Store } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';

const MAX_TOASTS = 3;
const SHOWN_MS = { good: 5000, bad: 15_000 };

interface Toast {
  text: string;
  tone: keyof typeof SHOWN_MS;
}

export const toasts = new Store<Toast[]>([]);

export function dismiss(gone: Toast): void {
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
