// Keys are bound by position, so the same fingers walk on every layout.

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
  satchel: 'KeyI',
  menu: 'Escape',
  inspector: 'F2',
};

function heldFrom(down: Set<string>): Held {
  const level = (codes: string[]): number => Number(codes.some((code) => down.has(code)));
  return {
    right: level(HELD_KEYS.right) - level(HELD_KEYS.left),
    forward: level(HELD_KEYS.forward) - level(HELD_KEYS.back),
    run: level(HELD_KEYS.run) > 0,
    jump: level(HELD_KEYS.jump) > 0,
  };
}

function isTyping(event: KeyboardEvent): boolean {
  return event.isComposing || (event.target instanceof Element && event.target.matches('input[type=text], textarea'));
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
    if (!input.inWorld || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    input.device.set('keyboard');

    const action = (Object.keys(ACTION_KEYS) as Action[]).find((name) => ACTION_KEYS[name] === event.code);
    // An open panel closes on Escape by itself.
    if (action && !(action === 'menu' && input.panel.get())) {
      event.preventDefault();
      if (!event.repeat) input.act(action);
    } else if (input.steering.get() && HELD_CODES.has(event.code)) {
      event.preventDefault();
      down.add(event.code);
      input.hold('keyboard', heldFrom(down));
    }
  });

  addEventListener('keyup', (event) => {
    if (down.delete(event.code)) input.hold('keyboard', heldFrom(down));
  });
}
