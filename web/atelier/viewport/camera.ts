import { MathUtils, PerspectiveCamera, Ray, Vector3 } from 'three/webgpu';
import type { Pixel, Vector, ViewCamera, Viewpoint } from '../../bridge/editor/messages.ts';

/** The player's, so that a creator sees what they will. */
const FOV_DEGREES = 55;
/** Straight up or down has no heading. */
const MAX_PITCH = MathUtils.degToRad(89);
const RADIANS_A_PIXEL = 0.005;
// In metres.
const MIN_DISTANCE = 0.25;
const MAX_DISTANCE = 4000;
const MAX_COORDINATE = 20_000;
const MIN_NEAR = 0.02;
const MIN_FAR = 2000;
// Of the distance to the focus.
const NEAR_SHARE = 0.005;
const FAR_MULTIPLE = 20;
const GLIDE_MS = 220;

interface Glide {
  from: Viewpoint;
  to: Viewpoint;
  start: number;
}

function between(from: Vector, to: Vector, share: number): Vector {
  return new Vector3(...from).lerp(new Vector3(...to), share).toArray();
}

/** Where the creator looks from. The focus is the point ahead that it orbits, and whose distance sets every pace. */
export class Camera {
  readonly eye = new PerspectiveCamera(FOV_DEGREES);
  size: Pixel = { x: 1, y: 1 };
  #distance = 10;
  #glide: Glide | null = null;

  constructor(private readonly onChange: () => void) {
    this.eye.rotation.order = 'YXZ';
  }

  get distance(): number {
    return this.#distance;
  }

  get viewpoint(): Viewpoint {
    return { position: this.eye.position.toArray(), focus: this.#focus().toArray() };
  }

  get lens(): ViewCamera {
    const { fov, near, far } = this.eye;
    return { ...this.viewpoint, fov, near, far, size: this.size };
  }

  get middle(): Pixel {
    return { x: this.size.x / 2, y: this.size.y / 2 };
  }

  get yawDegrees(): number {
    return Math.round(MathUtils.euclideanModulo(MathUtils.radToDeg(this.eye.rotation.y) + 180, 360) - 180);
  }

  /** From -1 to 1 each way, with Y up. */
  toDevice({ x, y }: Pixel): Pixel {
    return { x: (2 * x) / this.size.x - 1, y: 1 - (2 * y) / this.size.y };
  }

  sight(pixel: Pixel): Ray {
    const { x, y } = this.toDevice(pixel);
    return new Ray(this.eye.position.clone()).lookAt(new Vector3(x, y, 0.5).unproject(this.eye));
  }

  /** Null behind the camera. */
  toPixel(point: Vector): Pixel | null {
    const { x, y, z } = new Vector3(...point).project(this.eye);
    return Math.abs(z) > 1 ? null : { x: ((1 + x) * this.size.x) / 2, y: ((1 - y) * this.size.y) / 2 };
  }

  resize(size: Pixel): void {
    this.size = size;
    this.eye.aspect = size.x / size.y;
    this.#update();
  }

  jumpTo({ position, focus }: Viewpoint): void {
    const ahead = new Vector3(...focus).sub(this.eye.position.set(...position));
    this.eye.rotation.set(Math.atan2(ahead.y, Math.hypot(ahead.x, ahead.z)), Math.atan2(-ahead.x, -ahead.z), 0);
    this.#distance = ahead.length();
    this.#moved();
  }

  glideTo(to: Viewpoint): void {
    this.#glide = { from: this.viewpoint, to, start: performance.now() };
    this.onChange();
  }

  /** Returns whether it is still gliding. */
  advance(now: number): boolean {
    const glide = this.#glide;
    if (!glide) return false;
    const { from, to, start } = glide;
    const share = MathUtils.smoothstep(now, start, start + GLIDE_MS);
    this.jumpTo({ position: between(from.position, to.position, share), focus: between(from.focus, to.focus, share) });
    if (share < 1) this.#glide = glide;
    return share < 1;
  }

  /** Puts the focus as far off as this point, without moving. */
  measure(point: Vector): void {
    this.#distance = new Vector3(...point).sub(this.eye.position).dot(this.#way(0, 0, -1));
    this.#update();
  }

  look(by: Pixel): void {
    this.#turn(by);
    this.#moved();
  }

  orbit(by: Pixel): void {
    const focus = this.#focus();
    this.#turn(by);
    this.eye.position.copy(focus).add(this.#way(0, 0, this.#distance));
    this.#moved();
  }

  /** What is as far off as the focus follows the pointer. */
  pan(by: Pixel): void {
    const metres = this.#metresAPixel();
    this.eye.position.add(this.#way(-by.x * metres, by.y * metres, 0));
    this.#moved();
  }

  /** What is under the pixel stays there. At the least distance the camera pushes on through. */
  zoom(factor: number, at: Pixel): void {
    const { middle } = this;
    const metres = this.#metresAPixel();
    const toPoint = this.#way((at.x - middle.x) * metres, (middle.y - at.y) * metres, -this.#distance);
    const kept = Math.min(factor, MAX_DISTANCE / this.#distance);
    this.eye.position.addScaledVector(toPoint, 1 - kept);
    this.#distance *= kept;
    this.#moved();
  }

  /** Metres to the right, straight up, and ahead. */
  fly(right: number, up: number, ahead: number): void {
    this.eye.position.add(this.#way(right, 0, -ahead)).y += up;
    this.#moved();
  }

  #way(x: number, y: number, z: number): Vector3 {
    return new Vector3(x, y, z).applyQuaternion(this.eye.quaternion);
  }

  #focus(): Vector3 {
    return this.#way(0, 0, -this.#distance).add(this.eye.position);
  }

  #metresAPixel(): number {
    return (2 * this.#distance * Math.tan(MathUtils.degToRad(FOV_DEGREES) / 2)) / this.size.y;
  }

  #turn({ x, y }: Pixel): void {
    const { rotation } = this.eye;
    rotation.y -= x * RADIANS_A_PIXEL;
    rotation.x = MathUtils.clamp(rotation.x - y * RADIANS_A_PIXEL, -MAX_PITCH, MAX_PITCH);
  }

  #moved(): void {
    this.#glide = null;
    this.#update();
  }

  #update(): void {
    const { eye } = this;
    this.#distance = MathUtils.clamp(this.#distance, MIN_DISTANCE, MAX_DISTANCE);
    eye.position.clampScalar(-MAX_COORDINATE, MAX_COORDINATE);
    eye.near = Math.max(this.#distance * NEAR_SHARE, MIN_NEAR);
    eye.far = Math.max(this.#distance * FAR_MULTIPLE, MIN_FAR);
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    this.onChange();
  }
}
