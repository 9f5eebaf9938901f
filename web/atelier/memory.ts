// Small things that the atelier remembers. Without storage they last until the page is reloaded.

type Span = 'session' | 'local';

const PREFIX = 'darkwind.1.';

/** The name under which a world keeps its own. The first world's key is empty, and its names are the plain ones. */
export function nameInWorld(name: string, worldKey: string): string {
  return worldKey ? `${name}@${worldKey}` : name;
}

/** Empty when there is nothing. */
export function recall(span: Span, name: string): string {
  try {
    return window[`${span}Storage`].getItem(PREFIX + name) ?? '';
  } catch {
    return '';
  }
}

export function remember(span: Span, name: string, value: string): void {
  try {
    window[`${span}Storage`].setItem(PREFIX + name, value);
  } catch {
    // Of work, only half-typed text is kept here, and the browser asks before that is left.
  }
}
