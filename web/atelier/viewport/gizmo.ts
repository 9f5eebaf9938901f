import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { Group, MathUtils, Object3D, Quaternion, Vector3 } from 'three/webgpu';
import type { Gesture, Pivot, Pixel } from '../../bridge/editor/messages.ts';
import type { Camera } from './camera.ts';
import { axisOf, degreesAround, trimArrows } from './handles.ts';
import type { Vector, ViewportSettings } from './viewport.ts';

const MODES = { move: 'translate', rotate: 'rotate', scale: 'scale' } as const;
/** Chosen to come out of tone mapping as red, green, blue and yellow. */
const AXIS_COLORS = [0xff1010, 0x00c818, 0x1048ff, 0xffd800] as const;
/** The view's height at which TransformControls' own size is right. It is the same in pixels at any other. */
const NATURAL_HEIGHT = 800;
/** Dragging the scale gizmo's middle this far to the right or up doubles the size. */
const PIXELS_TO_DOUBLE = 120;
// As TransformControls numbers them.
const LEFT_BUTTON = 0;
const NO_BUTTON = -1;

interface Grip {
  kind: Gesture['kind'];
  pixel: Pixel;
  pivot: Pivot;
}

function turnBetween(from: Quaternion, to: Quaternion): Vector {
  const { x, y, z, w } = from.clone().invert().multiply(to);
  const axis = new Vector3(x, y, z);
  return axis.setLength(MathUtils.radToDeg(2 * Math.atan(axis.length() / w))).toArray();
}

/** The handles on the selection. It turns a drag into a gesture; the engine snaps that, and moves the objects. */
export class Gizmo {
  readonly root = new Group();
  readonly #proxy = new Object3D();
  readonly #controls: TransformControls;
  #pivot: Pivot | null = null;
  #grip: Grip | null = null;

  constructor(
    private readonly camera: Camera,
    private readonly settings: () => ViewportSettings,
  ) {
    this.#controls = new TransformControls(camera.eye);
    this.#controls.setColors(...AXIS_COLORS);
    trimArrows(this.#controls);
    this.root.add(this.#proxy, this.#controls.getHelper());
  }

  /** Null when there is nothing to drag. */
  show(pivot: Pivot | null): void {
    this.#pivot = pivot;
    const { tool, space } = this.settings();
    if (!this.#grip && (!pivot || tool === 'select')) this.#controls.detach();
    if (!pivot || tool === 'select') return;
    if (!this.#grip) Object.assign(this.#controls.attach(this.#proxy), { mode: MODES[tool], space });
    this.#controls.size = NATURAL_HEIGHT / this.camera.size.y;
    this.#stand(pivot);
  }

  /** Lights up the handle under the pointer, and returns whether that changed anything. */
  hover(pixel: Pixel): boolean {
    const before = this.#controls.axis;
    this.#controls.pointerHover(this.#pointer(pixel, NO_BUTTON));
    return this.#controls.axis !== before;
  }

  /** Returns whether there is a handle there. */
  grab(pixel: Pixel): boolean {
    const { tool } = this.settings();
    this.show(this.#pivot);
    this.hover(pixel);
    this.#controls.pointerDown(this.#pointer(pixel, LEFT_BUTTON));
    if (this.#controls.dragging && this.#pivot && tool !== 'select')
      this.#grip = { kind: tool, pixel, pivot: this.#pivot };
    return this.#grip !== null;
  }

  /** The whole drag so far; null unless a handle is held. */
  pull(pixel: Pixel, reverseSnapping: boolean): Gesture | null {
    if (!this.#grip) return null;
    const { kind, pivot } = this.#grip;
    // It is drawn where the engine snapped it to, but measures from where it was grabbed.
    this.#stand(pivot);
    this.#controls.pointerMove(this.#pointer(pixel, NO_BUTTON));
    const amount = kind === 'rotate' ? this.#turn(this.#grip, pixel) : this.#amount(this.#grip, pixel);
    const { snapping, snap } = this.settings();
    return { kind, space: this.#controls.space, amount, snap: snapping === reverseSnapping ? 0 : snap[kind] };
  }

  release(): void {
    this.#controls.pointerUp(null);
    this.#grip = null;
  }

  /** A ring's rim follows the pointer, where TransformControls would spin it by how far the pointer went. */
  #turn({ pixel: start, pivot }: Grip, pixel: Pixel): Vector {
    const axes = new Quaternion(...pivot.rotation).normalize();
    const axis = axisOf(this.#controls.axis);
    const sights = [this.camera.sight(start), this.camera.sight(pixel)] as const;
    const degrees =
      axis && degreesAround(new Vector3(...pivot.position), axis.clone().applyQuaternion(axes), ...sights);
    return axis && typeof degrees === 'number'
      ? axis.multiplyScalar(degrees).toArray()
      : turnBetween(axes, this.#proxy.quaternion);
  }

  #amount({ kind, pixel: start, pivot }: Grip, pixel: Pixel): Vector {
    const axes = new Quaternion(...pivot.rotation);
    const { position, scale } = this.#proxy;
    if (kind === 'move')
      return new Vector3(...pivot.position).sub(position).negate().applyQuaternion(axes.invert()).toArray();
    if (this.#controls.axis !== 'XYZ') return scale.toArray();
    // TransformControls divides by how far from the middle it was grabbed, which is next to nothing.
    const factor = 2 ** ((pixel.x - start.x + start.y - pixel.y) / PIXELS_TO_DOUBLE);
    return [factor, factor, factor];
  }

  #stand({ position, rotation }: Pivot): void {
    this.#proxy.position.set(...position);
    this.#proxy.quaternion.set(...rotation).normalize();
    this.#proxy.scale.setScalar(1);
    this.root.updateMatrixWorld();
  }

  /** TransformControls' types ask for an event, but it reads only these. */
  #pointer(pixel: Pixel, button: number): PointerEvent {
    return { ...this.camera.toDevice(pixel), button } as PointerEvent;
  }
}
