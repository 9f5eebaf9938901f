import { limitedLook } from '../bridge/look.ts';
import type { Look } from '../bridge/messages.ts';

/** From the front and a little to the side. */
const FIRST_LOOK: Look = { yaw: Math.PI - 0.45, pitch: 0.18, distance: 3.2 };
const RADIANS_PER_PIXEL = 0.008;
const ZOOM_PER_WHEEL_STEP = 1.1;

/** Dragging turns the camera around the traveler, and the wheel moves it in and out. Reports the first look at once. */
export function listenToOrbit(stage: HTMLElement, onLook: (look: Look) => void): void {
  let look = FIRST_LOOK;
  const change = (parts: Partial<Look>): void => {
    look = limitedLook({ ...look, ...parts });
    onLook(look);
  };
  onLook(look);
  stage.addEventListener('pointerdown', (event) => stage.setPointerCapture(event.pointerId));
  stage.addEventListener('pointermove', (event) => {
    if (!event.isPrimary || !stage.hasPointerCapture(event.pointerId)) return;
    change({
      yaw: look.yaw - event.movementX * RADIANS_PER_PIXEL,
      pitch: look.pitch + event.movementY * RADIANS_PER_PIXEL,
    });
  });
  stage.addEventListener('wheel', (event) => {
    event.preventDefault();
    change({ distance: look.distance * ZOOM_PER_WHEEL_STEP ** Math.sign(event.deltaY) });
  });
}
