// Looking around with a mouse or a finger: drag, pointer lock, wheel and pinch.

import type { Input } from './input.ts';

const DRAG_RADIANS_PER_PIXEL = 0.005;
const LOCKED_RADIANS_PER_PIXEL = 0.0025;
const ZOOM_PER_WHEEL_PIXEL = 0.0012;
const PIXELS_PER_WHEEL_LINE = 32;
/** A press that travels no further than this is a click. */
const MAX_CLICK_TRAVEL_PIXELS = 4;

interface Drag {
  x: number;
  y: number;
  travel: number;
}

function listenToDrags(input: Input, stage: HTMLElement): void {
  const drags = new Map<number, Drag>();
  input.steering.subscribe(() => drags.clear());

  stage.addEventListener('pointerdown', (event) => {
    if (!input.steering.get() || document.pointerLockElement) return;
    stage.setPointerCapture(event.pointerId);
    drags.set(event.pointerId, { x: event.clientX, y: event.clientY, travel: 0 });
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
  // The Escape that ends a lock never reaches the page.
  document.addEventListener('pointerlockchange', () => {
    if (!document.pointerLockElement && input.steering.get()) input.act('menu');
  });
  input.steering.subscribe(() => {
    if (!input.steering.get() && document.pointerLockElement) document.exitPointerLock();
  });
}

export function listenToPointers(input: Input, stage: HTMLElement): void {
  listenToDrags(input, stage);
  listenToLock(input, stage);
  addEventListener('pointerdown', (event) => input.device.set(event.pointerType === 'mouse' ? 'keyboard' : 'touch'));
  // Left to Chrome, a quick swipe starts an unseen fling, and the next tap only serves to stop it.
  stage.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
  stage.addEventListener('contextmenu', (event) => event.preventDefault());
  stage.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
      input.camera.zoom(Math.exp(pixels * ZOOM_PER_WHEEL_PIXEL));
    },
    { passive: false },
  );
}
