import { recall, remember } from './memory.ts';

export function keepEditorKey(key: string): void {
  remember('session', 'editorKey', key);
}

/** Moves the key out of the address bar, where it could be seen or shared by mistake. Empty when there is none. */
export function takeEditorKey(): string {
  // In a fragment, unlike a query, a plus is itself.
  const key = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('key');
  if (key === null) return recall('session', 'editorKey');
  keepEditorKey(key);
  history.replaceState(history.state, '', location.pathname + location.search);
  return key;
}
