import { cameraPosition, fwidth, max, mix, positionWorld, uniform, vec3 } from 'three/tsl';
import { DoubleSide, Mesh, MeshBasicNodeMaterial, type Node, PlaneGeometry, type Vector3 } from 'three/webgpu';
import { pulledForward } from './lines.ts';

const CELLS_A_SQUARE = 10;
/** Beyond this many metres from the focus, cells are ten times as wide; and so on. */
const METRE_CELLS_UP_TO = 60;
/** In cells, from the camera to where the grid has faded out. */
const RADIUS = 150;
const CELL_OPACITY = 0.16;
const SQUARE_OPACITY = 0.36;
const AXIS_OPACITY = 0.6;

/** 1 on a line, a pixel wide, along each whole number of X and Y; and 0 where those would crowd together. */
function linesOf(point: Node<'vec2'>): Node<'float'> {
  const pixel = fwidth(point);
  const lines = point.add(0.5).fract().sub(0.5).abs().div(pixel).min(1).oneMinus();
  return max(lines.x, lines.y).mul(max(pixel.x, pixel.y).smoothstep(0.08, 0.35).oneMinus());
}

/** The plane y = 0, with the X axis in red and the Z axis in blue. */
export class Grid extends Mesh {
  readonly #cell = uniform(1);

  constructor() {
    super(new PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2));
    const ground = positionWorld.xz;
    const cells = ground.div(this.#cell);
    const axes = ground.abs().div(fwidth(ground)).min(1).oneMinus();
    const lines = max(linesOf(cells).mul(CELL_OPACITY), linesOf(cells.div(CELLS_A_SQUARE)).mul(SQUARE_OPACITY));
    const fade = ground.distance(cameraPosition.xz).div(this.#cell.mul(RADIUS)).smoothstep(0.3, 1).oneMinus();
    this.material = new MeshBasicNodeMaterial({
      colorNode: mix(mix(vec3(0.12), vec3(0.8, 0.03, 0.03), axes.y.sign()), vec3(0.03, 0.12, 0.9), axes.x.sign()),
      opacityNode: max(lines, max(axes.x, axes.y).mul(AXIS_OPACITY)).mul(fade),
      vertexNode: pulledForward(),
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      depthWrite: false,
      fog: false,
    });
    Object.assign(this, { frustumCulled: false, renderOrder: 1 });
  }

  follow(eye: Vector3, distance: number): void {
    this.#cell.value = CELLS_A_SQUARE ** Math.max(Math.ceil(Math.log10(distance / METRE_CELLS_UP_TO)), 0);
    this.position.set(eye.x, 0, eye.z);
    this.scale.setScalar(this.#cell.value * RADIUS);
  }
}
