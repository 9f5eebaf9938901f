import type { Gesture, Pixel } from '../../bridge/editor/messages.ts';
import { clamp } from '../../common/clamp.ts';
import type { Camera } from './camera.ts';
import type { Gizmo } from './gizmo.ts';
import type { ViewportSettings } from './viewport.ts';

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;
/** A press that moves less is a click. */
const CLICK_SLACK_PIXELS = 4;
/** Of the wheel, to double or halve the distance. A pinch on a touchpad comes as a much smaller turn. */
const WHEEL_PIXELS_TO_DOUBLE = 500;
const PINCH_PIXELS_TO_DOUBLE = 70;
const WHEEL_LINE_PIXELS = 33;
/** A turn of the wheel after this long measures anew how far off the surface is. */
const WHEEL_PAUSE_MS = 200;

export interface PointerOwner {
  settings(): ViewportSettings;
  redraw(): void;
  /** False while it is still drawn on an earlier selection. */
  isGizmoCurrent(): boolean;
  pick(pixel: Pixel, opposite: Pixel | null, additive: boolean): void;
  showRectangle(corners: [Pixel, Pixel] | null): void;
  /** Puts the camera's focus as far off as the surface at this pixel. */
  measure(pixel: Pixel): void;
  look(looking: boolean): void;
  drag(gesture: Gesture): void;
  endDrag(keep: boolean): void;
  moveBrush(pixel: Pixel, pressed: boolean): void;
  endStroke(keep: boolean): void;
}

/** What a held button does. */
interface Action {
  move(pixel: Pixel, by: Pixel, shift: boolean): void;
  /** `keep` is false when it was cancelled. */
  end?(pixel: Pixel, keep: boolean): void;
}

interface Press {
  pointerId: number;
  action: Action;
  /** What it does instead if it never moves. */
  click: (() => void) | null;
  last: Pixel;
  moved: boolean;
}

/** Turns the mouse, a pen or one finger into picks, drags, strokes and moves of the camera. */
export class Pointer {
  #press: Press | null = null;
  #wheeledAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly surface: HTMLElement,
    private readonly camera: Camera,
    private readonly gizmo: Gizmo,
    private readonly owner: PointerOwner,
  ) {
    surface.onpointerdown = (event) => this.#down(event);
    surface.onpointermove = (event) => this.#move(event);
    surface.addEventListener('pointerup', (event) => event.pointerId === this.#press?.pointerId && this.#end(true));
    surface.onpointercancel = () => this.#end(false);
    surface.oncontextmenu = (event) => event.preventDefault();
    // The middle button would start the browser's own scrolling.
    surface.addEventListener('mousedown', (event) => event.button === MIDDLE && event.preventDefault());
    surface.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    addEventListener('blur', () => this.#end(false));
    addEventListener('keydown', (event) => this.#escape(event), { capture: true });
  }

  pixelAt(clientX: number, clientY: number): Pixel {
    const { left, top } = this.surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #down(event: PointerEvent): void {
    if (this.#press || event.button > RIGHT) return;
    const { pointerId, button } = event;
    const pixel = this.pixelAt(event.clientX, event.clientY);
    const additive = event.shiftKey || event.ctrlKey || event.metaKey;
    const picks = button === LEFT && !event.altKey;
    if (picks && this.owner.settings().brush) {
      this.#press = { pointerId, action: this.#brushing(pixel), click: null, last: pixel, moved: true };
    } else {
      const grabbed = picks && this.owner.isGizmoCurrent() && this.gizmo.grab(pixel);
      const action = grabbed ? this.#dragging() : this.#actionOf(event, pixel, additive);
      // The handles are wider than they look, so a plain click on one keeps the selection that it stands on.
      const click = picks && (additive || !grabbed) ? (): void => this.owner.pick(pixel, null, additive) : null;
      this.#press = { pointerId, action, click, last: pixel, moved: false };
    }
    this.surface.setPointerCapture(pointerId);
    this.surface.focus({ preventScroll: true });
  }

  #actionOf({ button, altKey, shiftKey }: PointerEvent, start: Pixel, additive: boolean): Action {
    const { camera, owner } = this;
    const { tool, camera: mode } = owner.settings();
    if (button === RIGHT) {
      owner.look(true);
      return { move: (_, by) => camera.look(by), end: () => owner.look(false) };
    }
    if (button === MIDDLE || (altKey && shiftKey)) {
      owner.measure(start);
      return { move: (_, by) => camera.pan(by) };
    }
    if (!altKey && (additive || tool === 'select')) return this.#selecting(start, additive);
    return { move: (_, by) => (mode === 'fly' && !altKey ? camera.look(by) : camera.orbit(by)) };
  }

  #selecting(start: Pixel, additive: boolean): Action {
    return {
      move: (pixel) => this.owner.showRectangle([start, pixel]),
      end: (pixel, keep) => {
        this.owner.showRectangle(null);
        if (keep) this.owner.pick(start, pixel, additive);
      },
    };
  }

  #brushing(start: Pixel): Action {
    this.owner.moveBrush(start, true);
    return { move: (pixel) => this.owner.moveBrush(pixel, true), end: (_, keep) => this.owner.endStroke(keep) };
  }

  #dragging(): Action {
    return {
      move: (pixel, _, shift) => {
        const gesture = this.gizmo.pull(pixel, shift);
        if (gesture) this.owner.drag(gesture);
      },
      end: (_, keep) => {
        this.gizmo.release();
        this.owner.endDrag(keep);
      },
    };
  }

  #move(event: PointerEvent): void {
    const pixel = this.pixelAt(event.clientX, event.clientY);
    const press = this.#press;
    if (!press) this.owner.moveBrush(pixel, false);
    if (!press && this.gizmo.hover(pixel)) this.owner.redraw();
    if (event.pointerId !== press?.pointerId) return;
    const by = { x: pixel.x - press.last.x, y: pixel.y - press.last.y };
    press.moved ||= Math.hypot(by.x, by.y) > CLICK_SLACK_PIXELS;
    if (!press.moved) return;
    press.last = pixel;
    press.action.move(pixel, by, event.shiftKey);
  }

  #end(keep: boolean): void {
    const press = this.#press;
    this.#press = null;
    press?.action.end?.(press.last, keep && press.moved);
    if (keep && !press?.moved) press?.click?.();
  }

  #escape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.#press) return;
    event.stopImmediatePropagation();
    this.#end(false);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixel = this.pixelAt(event.clientX, event.clientY);
    if (event.timeStamp - this.#wheeledAt > WHEEL_PAUSE_MS) this.owner.measure(pixel);
    this.#wheeledAt = event.timeStamp;
    const turn = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
    const doublings = turn / (event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE);
    this.camera.zoom(2 ** clamp(doublings, -1, 1), pixel);
  }
}
