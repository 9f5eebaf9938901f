import { COMMANDS, type Command, EDITS } from './commands.ts';
import type { Editor } from './editor.ts';
import { chordOf } from './ui/chords.ts';
import type { MenuItem } from './ui/menu.tsx';
import { attempt } from './ui/messages.ts';

const FLYING_KEYS = /^Key[WASDQE]$/;

/** As this keyboard labels it. */
export function keyLabel(keys: string): string {
  return /Mac/.test(navigator.userAgent) ? keys.replace('Ctrl+', '⌘') : keys;
}

export function menuItem(editor: Editor, { label, icon, keys, enabled, run }: Command): MenuItem {
  return { label, icon, keys: keyLabel(keys[0] ?? ''), disabled: enabled?.(editor) === false, run: () => run(editor) };
}

/** A text field takes every key, and so does all of an open script. Other controls leave the chords with Ctrl. */
function takesKey(target: Element, chord: string): boolean {
  if (target.closest('.code')) return true;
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
    const passes = command.whileTyping === 'always' || (command.whileTyping && target.matches('[data-settled]'));
    if (takesKey(target, chord) && !passes) return;
    // There they are meant for a field, even if they missed it.
    if (command === EDITS.delete && target.closest('.inspector')) return;
    const enabled = command.enabled?.(editor) ?? true;
    if (enabled || chord !== 'Ctrl+C') event.preventDefault();
    if (enabled) attempt(() => command.run(editor));
  };
  addEventListener('keydown', listener);
  return () => removeEventListener('keydown', listener);
}
