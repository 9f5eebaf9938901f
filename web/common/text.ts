/** Pasted text can hold tabs and other control characters, which no name or message may. */
export function asOneLine(typed: string): string {
  return typed.replace(/\p{Cc}/gu, ' ').trim();
}

/** The key belongs to an input method. Safari ends a composition before its last keydown, and marks that with 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** The engine's and the server's reasons are phrases; on a page they stand alone. */
export function asSentence(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1) + (/[.!?…]$/.test(phrase) ? '' : '.');
}
