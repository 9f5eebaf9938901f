const STORAGE_KEY = 'darkwind.1.editorKey';

export function keepEditorKey(key: string): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, key);
  } catch {
    // Without storage the key lasts until the page is reloaded, and is then asked for.
  }
}

function keptEditorKey(): string {
  try {
    return sessionStorage.getItem(STORAGE_KEY) ?? '';
  } catch {
    return '';
  }
}

/** Moves the key out of the address bar, where it could be seen or shared by mistake. Empty when there is none. */
export function takeEditorKey(): string {
  // In a fragment, unlike a query, a plus is itself.
  const key = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('key');
  if (key === null) return keptEditorKey();
  keepEditorKey(key);
  history.replaceState(history.state, '', location.pathname + location.search);
  return key;
}
