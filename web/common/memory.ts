// What a page remembers between visits. Where localStorage is blocked or full, as it may be in another site's frame,
// the history entry stands in, so that a reload still keeps the traveler.

import { Store } from './store.ts';

/** The format's version is in the key, so that a page never reads or overwrites a newer one. */
const KEY_PREFIX = 'darkwind.1.';
const WORD_KEY = 'word';

/** Something could be kept only for this tab. */
export const forgetful = new Store(false);

export function recallForTab(key: string): unknown {
  return history.state?.[key];
}

export function rememberForTab(key: string, value: unknown): void {
  history.replaceState({ ...history.state, [key]: value }, '');
}

export function recall(key: string): unknown {
  if (recallForTab(key) !== undefined) forgetful.set(true);
  try {
    return recallForTab(key) ?? JSON.parse(localStorage.getItem(KEY_PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
    if (recallForTab(key) !== undefined) rememberForTab(key, undefined);
  } catch {
    rememberForTab(key, value);
    forgetful.set(true);
  }
}

export function onChangeInOtherTab(key: string, listener: () => void): void {
  addEventListener('storage', (event) => event.key === KEY_PREFIX + key && listener());
}

/** Loads another of the site's pages in this one's place, and takes along what is kept for the tab. */
export function replacePage(url: string): void {
  history.replaceState(history.state, '', url);
  location.reload();
}

/** For the page that is loaded next, to say what has just happened. */
export function leaveWord(text: string | undefined): void {
  rememberForTab(WORD_KEY, text);
}

export function takeWord(): string {
  const text = recallForTab(WORD_KEY);
  if (typeof text !== 'string') return '';
  leaveWord(undefined);
  return text;
}
