import { float, max, positionLocal, screenUV, texture, uniform, vec2, vec4 } from 'three/tsl';
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  DoubleSide,
  Mesh,
  MeshBasicNodeMaterial,
  type Node,
  PlaneGeometry,
  RenderTarget,
  Vector2,
  type WebGPURenderer,
} from 'three/webgpu';
import type { Pixel } from '../../bridge/editor/messages.ts';

/** Comes out of tone mapping as a clear orange. */
const COLOR = 0xff7300;
const WIDTH_PIXELS = 2.5;
const TAPS = 8;

/** A line around the selection's silhouette, seen through whatever is in front of it. */
export class Outline extends Mesh {
  readonly #mask = new RenderTarget(1, 1, { depthBuffer: false });
  readonly #stencil = new Mesh(new BufferGeometry(), new MeshBasicNodeMaterial({ side: DoubleSide, depthTest: false }));
  readonly #reach = uniform(new Vector2());
  #corners: Float32Array | undefined;

  constructor() {
    super(new PlaneGeometry(2, 2));
    const covered = (x: number, y: number): Node<'float'> =>
      texture(this.#mask.texture, screenUV.add(vec2(x, y).mul(this.#reach))).r;
    const around = Array.from({ length: TAPS }, (_, tap) => (2 * Math.PI * tap) / TAPS)
      .map((angle) => covered(Math.cos(angle), Math.sin(angle)))
      .reduce((most, one) => max(most, one), float(0));
    this.material = new MeshBasicNodeMaterial({
      color: COLOR,
      opacityNode: around.sub(covered(0, 0)).max(0),
      vertexNode: vec4(positionLocal.xy, 0.5, 1),
      transparent: true,
      depthTest: false,
      depthWrite: false,
      fog: false,
    });
    Object.assign(this, { frustumCulled: false, renderOrder: 3 });
    this.#stencil.frustumCulled = false;
  }

  show(corners: Float32Array | undefined): void {
    this.visible = !!corners?.length;
    if (corners === this.#corners || !corners?.length) return;
    this.#corners = corners;
    this.#stencil.geometry.dispose();
    this.#stencil.geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
  }

  /** Before each picture that it is in. `size` is the view's. */
  drawMask(renderer: WebGPURenderer, camera: Camera, size: Pixel): void {
    if (!this.visible) return;
    this.#reach.value.set(WIDTH_PIXELS / size.x, WIDTH_PIXELS / size.y);
    this.#mask.setSize(renderer.domElement.width, renderer.domElement.height);
    renderer.setRenderTarget(this.#mask);
    renderer.render(this.#stencil, camera);
    renderer.setRenderTarget(null);
  }
}
