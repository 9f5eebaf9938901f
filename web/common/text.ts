/** Pasted text can hold tabs and other control characters, which no name or message may. */
export function asOneLine(typed: string): string {
  return typed.replace(/\p{Cc}/gu, ' ').trim();
}

/** Whether something of it would be seen. The server's own rule refuses nothing that this takes. */
export function isVisible(text: string): boolean {
  return /[^\p{Z}\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800\uFFFC\u{1D159}]/u.test(text);
}

/** The key belongs to an input method. Safari ends a composition before its last keydown, and marks that with 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** The engine's and the server's reasons are phrases; on a page they stand alone. */
export function asSentence(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1) + (/[.!?…]$/.test(phrase) ? '' : '.');
}
