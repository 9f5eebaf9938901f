// What to call each control in hints and help.

import { Store } from '../../common/store.ts';
import type { Action, Device } from './input.ts';
import { ACTION_KEYS } from './keyboard.ts';

type Layout = ReadonlyMap<string, string>;

interface LayoutSource {
  keyboard?: { getLayoutMap?(): Promise<Layout> };
}

/** What is printed on each key. Where the browser does not tell, keys go by their names on a US keyboard. */
export const layout = new Store<Layout>(new Map());
(navigator as LayoutSource).keyboard?.getLayoutMap?.().then(
  (map) => layout.set(map),
  () => undefined,
);

const PAD_BUTTONS: Partial<Record<Action, string>> = {
  interact: 'X',
  interactOther: 'B',
  leave: 'B',
  satchel: 'Y',
  menu: 'Start',
};

function keyLabel(code: string, printed: Layout): string {
  return printed.get(code)?.toUpperCase() ?? code.replace('Key', '').replace('Escape', 'Esc');
}

/** Nothing on a touch screen, where the hint itself is the button. */
export function actionLabel(action: Action, device: Device, printed: Layout): string | undefined {
  if (device === 'touch') return undefined;
  return device === 'gamepad' ? PAD_BUTTONS[action] : keyLabel(ACTION_KEYS[action], printed);
}

export function helpFor(device: Device, printed: Layout): Record<string, string | undefined> {
  if (device === 'touch') {
    return {
      Walk: 'The stick',
      Run: 'Push the stick to its edge',
      Look: 'Drag anywhere else',
      Zoom: 'Pinch',
      Interact: 'Tap a prompt',
      Chat: 'Tap Chat',
    };
  }
  const actions = {
    Interact: actionLabel('interact', device, printed),
    'Push or throw': actionLabel('interactOther', device, printed),
    'Leave a dialogue': actionLabel('leave', device, printed),
    Satchel: actionLabel('satchel', device, printed),
  };
  if (device === 'gamepad') {
    return { Walk: 'Left stick', Run: 'Right trigger', Jump: 'A', Look: 'Right stick', Zoom: 'Bumpers', ...actions };
  }
  return {
    Walk: `${['KeyW', 'KeyA', 'KeyS', 'KeyD'].map((code) => keyLabel(code, printed)).join(' ')} or arrows`,
    Run: 'Shift',
    Jump: 'Space',
    Look: 'Drag, or click to capture',
    Zoom: 'Wheel',
    ...actions,
    Chat: actionLabel('chat', device, printed),
    Inspector: actionLabel('inspector', device, printed),
  };
}
