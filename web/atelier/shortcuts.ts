import { COMMANDS, type Command } from './commands.ts';
import type { Editor } from './editor.ts';
import type { MenuItem } from './ui/menu.tsx';
import { attempt } from './ui/toasts.tsx';

const FLYING_KEYS = /^Key[WASDQE]$/;

/** As this keyboard labels it. */
export function keyLabel(keys: string): string {
  return /Mac/.test(navigator.userAgent) ? keys.replace('Ctrl+', '⌘') : keys;
}

export function menuItem(editor: Editor, { label, icon, keys, enabled, run }: Command): MenuItem {
  return { label, icon, keys: keyLabel(keys[0] ?? ''), disabled: enabled?.(editor) === false, run: () => run(editor) };
}

function chordOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // A layout without Latin letters goes by where they would be.
  const name = /^[^ -~]$/.test(key) && code.startsWith('Key') ? code.slice(3) : key;
  const letter = /^[a-z]$/i.test(name);
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey && letter ? 'Shift+' : ''}${letter ? name.toUpperCase() : name}`;
}

/** A text field takes every key. Other controls leave the chords with Ctrl. */
function takesKey(target: Element, chord: string): boolean {
  if (target.matches('textarea, input:not([type=checkbox], [type=radio], [type=color], [type=range])')) return true;
  return target.matches('input, select') && !chord.startsWith('Ctrl+');
}

export function listenForShortcuts(editor: Editor): () => void {
  const listener = (event: KeyboardEvent): void => {
    const { target } = event;
    if (event.defaultPrevented || event.altKey || !(target instanceof HTMLElement) || target.closest('dialog')) return;
    const chord = chordOf(event);
    if (editor.stage.flying && FLYING_KEYS.test(event.code) && !chord.startsWith('Ctrl+')) return;
    const command = Object.values(COMMANDS)
      .flat()
      .find(({ keys }) => keys.includes(chord));
    if (!command) return;
    if (takesKey(target, chord)) {
      if (!command.whileTyping) return;
      // Leaving a field puts what was typed into the draft.
      target.blur();
    }
    const enabled = command.enabled?.(editor) ?? true;
    if (enabled || chord !== 'Ctrl+C') event.preventDefault();
    if (enabled) attempt(() => command.run(editor));
  };
  addEventListener('keydown', listener);
  return () => removeEventListener('keydown', listener);
}
