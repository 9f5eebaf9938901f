/** As in "Ctrl+Shift+Z". Ctrl is also a Mac's Command key. */
export function chordOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // A layout without Latin letters goes by where they would be.
  const name = /^[^ -~]$/.test(key) && code.startsWith('Key') ? code.slice(3) : key;
  const letter = /^[a-z]$/i.test(name);
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey && letter ? 'Shift+' : ''}${letter ? name.toUpperCase() : name}`;
}
