// Looking around with a mouse or a finger: drag, pointer lock, wheel and pinch.

import { isOverlooked } from '../../common/frame.ts';
import type { Action, Device, Input } from './input.ts';

const DRAG_RADIANS_PER_PIXEL = 0.005;
const LOCKED_RADIANS_PER_PIXEL = 0.0025;
const ZOOM_PER_WHEEL_PIXEL = 0.0012;
const PIXELS_PER_WHEEL_LINE = 32;
/** A press that travels no further than this is a click. */
const MAX_CLICK_TRAVEL_PIXELS = 4;
/** A captured mouse cannot reach the prompts, so its left and right buttons stand for them. */
const LOCKED_BUTTONS: Record<number, Action> = { 0: 'interact', 2: 'interactOther' };

const BUTTON_NAMES: Record<number, string> = { 0: 'click', 2: 'right click' };

interface Drag {
  x: number;
  y: number;
  travel: number;
}

/** False if the world has no action on that button of the mouse. */
function performClick(input: Input, button: number): boolean {
  const action = input.actions.find(({ key }) => key === BUTTON_NAMES[button]);
  if (action) input.perform(action);
  return action !== undefined;
}

function listenToDrags(input: Input, stage: HTMLElement): void {
  const drags = new Map<number, Drag>();
  input.steering.subscribe(() => drags.clear());

  stage.addEventListener('pointerdown', (event) => {
    if (input.panel.get() === 'chat') input.panel.set(null);
    else if (input.steering.get() && !document.pointerLockElement) {
      stage.setPointerCapture(event.pointerId);
      drags.set(event.pointerId, { x: event.clientX, y: event.clientY, travel: 0 });
    }
  });

  stage.addEventListener('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
    const drag = drags.get(pointerId);
    if (!drag) return;
    const other = [...drags.values()].find((candidate) => candidate !== drag);
    if (other) {
      const span = (fromX: number, fromY: number): number => Math.max(Math.hypot(fromX - other.x, fromY - other.y), 1);
      input.camera.zoom(span(drag.x, drag.y) / span(x, y));
    } else {
      input.camera.turn((x - drag.x) * DRAG_RADIANS_PER_PIXEL, (y - drag.y) * DRAG_RADIANS_PER_PIXEL);
    }
    drags.set(pointerId, { x, y, travel: drag.travel + Math.hypot(x - drag.x, y - drag.y) });
  });

  stage.addEventListener('pointerup', (event) => {
    const clicked = (drags.get(event.pointerId)?.travel ?? Infinity) <= MAX_CLICK_TRAVEL_PIXELS;
    if (clicked && event.pointerType === 'mouse') performClick(input, event.button);
    // A browser may refuse the lock, as Chrome does just after Escape. Dragging still works.
    if (clicked && event.pointerType === 'mouse') stage.requestPointerLock?.()?.catch(() => undefined);
    drags.delete(event.pointerId);
  });
  stage.addEventListener('pointercancel', (event) => drags.delete(event.pointerId));
}

function listenToLock(input: Input, stage: HTMLElement): void {
  stage.addEventListener('mousemove', ({ movementX, movementY }) => {
    if (!document.pointerLockElement) return;
    input.camera.turn(movementX * LOCKED_RADIANS_PER_PIXEL, movementY * LOCKED_RADIANS_PER_PIXEL);
  });
  stage.addEventListener('mousedown', ({ button }) => {
    const action = LOCKED_BUTTONS[button];
    if (document.pointerLockElement && action && !performClick(input, button)) input.act(action);
  });
  let isWanted = false;
  // A line of chat is typed without letting go of the mouse.
  const release = (): void => {
    if (!isWanted || input.steering.get() || input.panel.get() === 'chat') return;
    isWanted = false;
    document.exitPointerLock();
  };
  // The Escape that ends a lock never reaches the page. This comes late, when a panel may have opened or closed since.
  document.addEventListener('pointerlockchange', () => {
    const wasWanted = isWanted;
    isWanted = document.pointerLockElement !== null;
    if (isWanted) release();
    else if (wasWanted) input.escape();
  });
  for (const store of [input.steering, input.panel]) store.subscribe(release);
}

/** Another device lays the page out anew, which would move a button from under the press that is meant for it. */
function followDevice(input: Input): void {
  let pressedWith: Device | null = null;
  const adopt = (): void => {
    if (pressedWith) input.device.set(pressedWith);
    pressedWith = null;
  };
  addEventListener('pointerdown', ({ pointerType, target }) => {
    pressedWith = pointerType === 'mouse' ? 'keyboard' : 'touch';
    if (!(target instanceof Element && target.closest('button, dialog'))) adopt();
  });
  addEventListener('click', adopt);
}

export function listenToPointers(input: Input, stage: HTMLElement): void {
  listenToDrags(input, stage);
  listenToLock(input, stage);
  followDevice(input);
  // Left to Chrome, a quick swipe starts an unseen fling, and the next tap only serves to stop it.
  stage.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
  stage.addEventListener('contextmenu', (event) => event.preventDefault());
  stage.addEventListener(
    'wheel',
    (event) => {
      if (isOverlooked()) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
      input.camera.zoom(Math.exp(pixels * ZOOM_PER_WHEEL_PIXEL));
    },
    { passive: false },
  );
}
