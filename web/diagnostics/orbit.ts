import type { Look } from '../bridge/messages.ts';

/** From the front and a little to the side. */
const FIRST_LOOK: Look = { yaw: Math.PI - 0.45, pitch: 0.18, distance: 3.2 };
const RADIANS_PER_PIXEL = 0.008;
const ZOOM_PER_WHEEL_STEP = 1.1;
const PITCH_RADIANS = [-0.6, 1.3] as const;
const DISTANCE_METRES = [1.5, 10] as const;

function clamp(value: number, [min, max]: readonly [number, number]): number {
  return Math.min(Math.max(value, min), max);
}

/** Dragging turns the camera around the traveler, and the wheel moves it in and out. Reports the first look at once. */
export function listenToOrbit(stage: HTMLElement, onLook: (look: Look) => void): void {
  const look = { ...FIRST_LOOK };
  onLook(look);
  stage.addEventListener('pointerdown', (event) => stage.setPointerCapture(event.pointerId));
  stage.addEventListener('pointermove', (event) => {
    if (!event.isPrimary || !stage.hasPointerCapture(event.pointerId)) return;
    look.yaw -= event.movementX * RADIANS_PER_PIXEL;
    look.pitch = clamp(look.pitch + event.movementY * RADIANS_PER_PIXEL, PITCH_RADIANS);
    onLook(look);
  });
  stage.addEventListener('wheel', (event) => {
    event.preventDefault();
    look.distance = clamp(look.distance * ZOOM_PER_WHEEL_STEP ** Math.sign(event.deltaY), DISTANCE_METRES);
    onLook(look);
  });
}
