import { MathUtils, Vector3 } from 'three/webgpu';
import type { Camera } from './camera.ts';
import type { Vector } from './viewport.ts';

/** Right, up and ahead. By `code`, so that they lie under the left hand on any layout. */
const WAYS: Record<string, Vector> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};
// In m/s. Between them, a flight covers the distance to the focus in a second.
const MIN_SPEED = 4;
const MAX_SPEED = 200;
const HURRY = 3;
/** A frame that stalls does not fling the camera. */
const MAX_STEP_MS = 250;

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea, select'));
}

export interface FlightOwner {
  redraw(): void;
  /** The keys have started or ceased to fly the camera. */
  flying(flying: boolean): void;
  /** The last key was let go. */
  landed(): void;
}

/** Flies the camera with the keys, while it is enabled. */
export class Flight {
  readonly #held = new Set<string>();
  #enabled = false;
  #hurrying = false;
  #advancedAt = 0;

  constructor(
    private readonly camera: Camera,
    private readonly owner: FlightOwner,
  ) {
    addEventListener('keydown', (event) => this.#press(event));
    addEventListener('keyup', (event) => {
      this.#hurrying = event.shiftKey;
      this.#release([event.code]);
    });
    addEventListener('blur', () => this.#release([...this.#held]));
  }

  set enabled(enabled: boolean) {
    if (enabled === this.#enabled) return;
    this.#enabled = enabled;
    this.#release([...this.#held]);
    this.owner.flying(enabled);
  }

  /** Returns whether it is under way. */
  advance(now: number): boolean {
    const seconds = Math.min(now - this.#advancedAt, MAX_STEP_MS) / 1000;
    this.#advancedAt = now;
    if (this.#held.size === 0) return false;
    const way = new Vector3();
    for (const code of this.#held) way.add(new Vector3(...(WAYS[code] ?? [])));
    const speed = MathUtils.clamp(this.camera.distance, MIN_SPEED, MAX_SPEED) * (this.#hurrying ? HURRY : 1);
    this.camera.fly(...way.setLength(speed * seconds).toArray());
    return true;
  }

  #press(event: KeyboardEvent): void {
    this.#hurrying = event.shiftKey;
    if (!this.#enabled || !WAYS[event.code] || event.ctrlKey || event.metaKey || isTyping(event)) return;
    event.preventDefault();
    this.advance(performance.now());
    this.#held.add(event.code);
    this.owner.redraw();
  }

  #release(codes: string[]): void {
    if (!codes.some((code) => this.#held.has(code))) return;
    this.advance(performance.now());
    for (const code of codes) this.#held.delete(code);
    if (this.#held.size === 0) this.owner.landed();
  }
}
