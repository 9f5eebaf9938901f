import { Vector3 } from 'three/webgpu';
import type { Rehearsal, RehearsalReport, Viewpoint } from '../../bridge/editor/messages.ts';
import type { Camera } from './camera.ts';

/** From the character, in its own heights. */
const DISTANCE = 2;
const SIDEWAYS = 0.5;
const UPWARD = 0.25;
/** The bar covers the top of the view. */
const HEADROOM = 0.25;

/** Takes the camera to a character that is previewed, and back again afterwards. */
export class Rehearsing {
  #request: Rehearsal | null = null;
  #before: Viewpoint | null = null;

  constructor(private readonly camera: Camera) {}

  get isOn(): boolean {
    return this.#request !== null;
  }

  ask(request: Rehearsal | null): void {
    this.#request = request;
    if (request || !this.#before) return;
    this.camera.glideTo(this.#before);
    this.#before = null;
  }

  follow(report: RehearsalReport | null): void {
    if (!report || !this.#request || this.#before) return;
    this.#before = this.camera.viewpoint;
    const away = new Vector3(SIDEWAYS, UPWARD, -1).applyAxisAngle(new Vector3(0, 1, 0), report.yaw);
    const focus = new Vector3(0, HEADROOM * report.height, 0).add(new Vector3(...report.center));
    const position = away.setLength(DISTANCE * report.height).add(focus);
    this.camera.glideTo({ position: position.toArray(), focus: focus.toArray() });
  }
}
