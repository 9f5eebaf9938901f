// What to call each control in hints and help.

import type { GameAction } from '../../bridge/messages.ts';
import { Store } from '../../common/store.ts';
import type { Action, Device, Input } from './input.ts';
import { ACTION_KEYS, codeOf } from './keyboard.ts';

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
  emotes: 'Back',
  view: 'LS',
  microphone: 'RS',
};

function keyLabel(code: string, printed: Layout): string {
  return printed.get(code)?.toUpperCase() ?? code.replace('Key', '').replace('Escape', 'Esc');
}

/** Nothing on a touch screen, where the hint itself is the button. */
export function actionLabel(action: Action, device: Device, printed: Layout): string | undefined {
  if (device === 'touch') return undefined;
  return device === 'gamepad' ? PAD_BUTTONS[action] : keyLabel(ACTION_KEYS[action], printed);
}

export function gameActionLabel(action: GameAction, device: Device, printed: Layout): string {
  if (device === 'gamepad') return /^[A-Z]/.test(action.button) ? action.button : `Pad ${action.button}`;
  const code = codeOf(action);
  if (!code) return action.key === 'click' ? 'Click' : 'Right click';
  // On some layouts a digit takes Shift, but it is printed on the key all the same.
  return code.startsWith('Key') ? keyLabel(code, printed) : action.key;
}

export function helpFor(device: Device, printed: Layout, input?: Input): Record<string, string | undefined> {
  const own = input?.actions ?? [];
  if (device === 'touch') {
    return {
      Walk: 'The stick',
      Run: 'Push the stick to its edge',
      Look: 'Drag anywhere else',
      Zoom: 'Pinch',
      Interact: 'Tap a prompt',
      Chat: 'Tap the speech bubble',
      ...(input?.hasCompany && { People: 'Tap the number of travelers' }),
    };
  }
  const actions = {
    Interact: actionLabel('interact', device, printed),
    'Push or throw': actionLabel('interactOther', device, printed),
    'Leave a dialogue': actionLabel('leave', device, printed),
    Satchel: actionLabel('satchel', device, printed),
    ...(input?.hasEmotes && { Emotes: actionLabel('emotes', device, printed) }),
    ...(input?.camera.canSwitch &&
      (device === 'gamepad' || own.every((action) => codeOf(action) !== ACTION_KEYS.view)) && {
        'First person': actionLabel('view', device, printed),
      }),
    ...(input?.voice.isOffered &&
      (device !== 'gamepad' || own.every(({ button }) => button !== 'RS')) && {
        Microphone: actionLabel('microphone', device, printed),
      }),
    ...Object.fromEntries(own.map((action) => [action.name, gameActionLabel(action, device, printed)])),
  };
  if (device === 'gamepad') {
    const zoom = own.some(({ button }) => button === 'LB' || button === 'RB') ? {} : { Zoom: 'Bumpers' };
    return { Walk: 'Left stick', Run: 'Right trigger', Jump: 'A', Look: 'Right stick', ...zoom, ...actions };
  }
  return {
    Walk: `${['KeyW', 'KeyA', 'KeyS', 'KeyD'].map((code) => keyLabel(code, printed)).join(' ')} or arrows`,
    Run: 'Shift',
    Jump: 'Space',
    Look: 'Drag, or click to capture',
    Zoom: 'Wheel',
    ...actions,
    Chat: actionLabel('chat', device, printed),
    ...(input?.hasCompany &&
      own.every((action) => codeOf(action) !== ACTION_KEYS.people) && {
        People: actionLabel('people', device, printed),
      }),
    Inspector: actionLabel('inspector', device, printed),
  };
}
