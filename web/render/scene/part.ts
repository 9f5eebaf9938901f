import { vec4 } from 'three/tsl';
import { type BufferGeometry, DoubleSide, type Material, Mesh, type Node, NodeMaterial } from 'three/webgpu';
import type { Holdings } from '../device/pool.ts';
import type { Range, Recording } from '../encoder/encoder.ts';
import { adoptTopology, levelsOf } from './geometry.ts';

/** It needs no uniforms, so nothing is bound between one caster and the next. */
const NO_COLOR = vec4(0);

/** One geometry with one material, whose instances and levels each frame chooses. */
export class Part extends Mesh<BufferGeometry, Material> {
  readonly levels: Range[];
  readonly hasTriangles: boolean;
  /** What is behind it shows through, so three.js orders it among the like. */
  readonly isSeeThrough: boolean;
  /** The same in the sun's passes. Null if it casts no shadow. */
  caster: Part | null = null;

  // These belong to Instances.
  recording: Recording | null = null;
  sharedGroups: { pass: number }[] = [];
  epoch = -1;
  /** The last that it was made ready for. */
  pass = -1;
  /** Of a see-through one: where its draws are among the frame's. */
  readonly draws: number[] = [];

  constructor(geometry: BufferGeometry, material: Material, mirrored = false) {
    super(geometry, material);
    this.levels = levelsOf(geometry);
    this.hasTriangles = !adoptTopology(this);
    this.isSeeThrough = material.transparent || ((material as { transmission?: number }).transmission ?? 0) > 0;
    this.visible = !this.isSeeThrough;
    this.scale.x = mirrored ? -1 : 1;
    Object.assign(this, { frustumCulled: false, matrixAutoUpdate: false });
    this.updateMatrix();
    this.updateMatrixWorld();
  }

  /** `vertexNode` is a casterVertex(). */
  castWith(vertexNode: Node<'vec4'>, holdings: Holdings): this {
    const { material } = this;
    if (material.transparent || !this.hasTriangles) return this;
    // An open mesh, such as a roof with no underside, must stop light from either side.
    const shade = Object.assign(new NodeMaterial(), { vertexNode, side: DoubleSide, fog: false });
    if (material.alphaTest > 0) {
      const { map, alphaTest, opacity, contextNode = null, tile } = material as Material & Record<string, unknown>;
      Object.assign(shade, { map, alphaTest, opacity, contextNode, tile });
    } else {
      shade.fragmentNode = NO_COLOR;
    }
    this.caster = holdings.own(new Part(this.geometry, holdings.own(shade)));
    return this;
  }

  /** After a texture of its own has changed. */
  refresh(): void {
    this.recording = null;
    this.caster?.refresh();
  }
}
