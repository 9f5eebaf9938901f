// Keys are bound by position, so the same fingers walk on every layout.

import type { GameAction } from '../../bridge/messages.ts';
import { isComposing } from '../../common/text.ts';
import type { Action, Held, Input } from './input.ts';

const HELD_KEYS = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  run: ['ShiftLeft', 'ShiftRight'],
  jump: ['Space'],
};
const HELD_CODES = new Set(Object.values(HELD_KEYS).flat());

export const ACTION_KEYS: Record<Action, string> = {
  interact: 'KeyE',
  interactOther: 'KeyF',
  satchel: 'KeyI',
  chat: 'Enter',
  menu: 'Escape',
  leave: 'Escape',
  inspector: 'F2',
  emotes: 'KeyT',
  microphone: 'KeyM',
  // A world's own action on one of these comes first.
  view: 'KeyV',
  people: 'KeyP',
};

/** Nothing for a button of the mouse. */
export function codeOf({ key }: GameAction): string | undefined {
  if (key.length > 1) return undefined;
  return /\d/.test(key) ? `Digit${key}` : `Key${key}`;
}

const TEXT_FIELDS = 'input[type=text], input[type=search], input[type=password], textarea';

function heldFrom(down: Set<string>): Held {
  const level = (codes: string[]): number => Number(codes.some((code) => down.has(code)));
  return {
    right: level(HELD_KEYS.right) - level(HELD_KEYS.left),
    forward: level(HELD_KEYS.forward) - level(HELD_KEYS.back),
    run: level(HELD_KEYS.run) > 0,
    jump: level(HELD_KEYS.jump) > 0,
  };
}

function isAimedAt(event: KeyboardEvent, selector: string): boolean {
  return event.target instanceof Element && event.target.matches(selector);
}

/** What a key does when it is pressed, or null when it is left to the page. */
function commandOf(event: KeyboardEvent, input: Input): (() => void) | null {
  const modal = input.panel.get() !== null && input.panel.get() !== 'chat';
  const code = event.code === 'NumpadEnter' ? 'Enter' : event.code;
  // A modal panel closes on Escape by itself.
  if (code === 'Escape') return modal ? null : () => input.escape();
  if (isAimedAt(event, TEXT_FIELDS)) return null;
  if (code === 'Enter' && (modal || isAimedAt(event, 'button'))) return null;
  const own = input.actions.find((one) => codeOf(one) === code.replace('Numpad', 'Digit'));
  if (own) return input.steering.get() ? () => input.perform(own) : null;
  const action = (Object.keys(ACTION_KEYS) as Action[]).find((name) => ACTION_KEYS[name] === code);
  return action ? () => input.act(action) : null;
}

export function listenToKeyboard(input: Input): void {
  const down = new Set<string>();
  const releaseAll = (): void => {
    down.clear();
    input.hold('keyboard', heldFrom(down));
  };
  input.steering.subscribe(releaseAll);

  addEventListener('keydown', (event) => {
    // While Command is down, macOS sends no keyup for other keys.
    if (event.metaKey) releaseAll();
    if (event.metaKey) input.voice.press(false);
    if (!input.inWorld || isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    // A phone's own keyboard sends keys too.
    if (!isAimedAt(event, TEXT_FIELDS)) input.device.set('keyboard');

    const command = commandOf(event, input);
    if (command) {
      event.preventDefault();
      if (!event.repeat) command();
    } else if (input.steering.get() && HELD_CODES.has(event.code)) {
      event.preventDefault();
      // Whoever walks on has done with the button that they tabbed to. Shift may be part of tabbing back.
      if (event.target instanceof HTMLButtonElement && event.key !== 'Shift') event.target.blur();
      down.add(event.code);
      input.hold('keyboard', heldFrom(down));
    }
  });

  addEventListener('keyup', (event) => {
    if (event.code === ACTION_KEYS.microphone) input.voice.press(false);
    if (down.delete(event.code)) input.hold('keyboard', heldFrom(down));
  });
}
