// Sunlight. The engine lays its cascades over the place, and they lie side by side in one depth texture.

import {
  buffer,
  cameraViewMatrix,
  Fn,
  float,
  If,
  Loop,
  normalWorld,
  positionWorld,
  texture,
  uniform,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  Color,
  DepthTexture,
  LessEqualCompare,
  Light,
  LightingNode,
  LinearFilter,
  type Node,
  type NodeBuilder,
  type Object3D,
  OrthographicCamera,
  RenderTarget,
  Scene,
  Vector2,
  Vector3,
  type WebGPURenderer,
} from 'three/webgpu';
import type { EnvironmentT, Frame } from '../../generated/dw/view.ts';
import type { Level } from '../device/quality.ts';
import { required } from '../device/support.ts';
import { RecordedPasses } from '../encoder/recorded-passes.ts';
import { MATRIX_FLOATS } from '../records.ts';
import type { Instances } from '../scene/instances.ts';
import { LIGHT_GROUP, lightingContextOf, type NodeArray, registerLight } from './lighting.ts';
import { renderInto } from './post-process.ts';

const MAX_CASCADES = 3;
/** In texels, along the surface's normal and towards the sun. Too little stripes a surface; too much detaches shadows. */
const NORMAL_BIAS = 1.8;
const DEPTH_BIAS = 0.6;
/** A cascade gives way to the next over this last part of its radius. */
const EDGE_FADE = 0.15;
/** In texels. A fixed pattern, since one that turns from pixel to pixel crawls as the camera moves. */
const SOFT_TAPS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [-0.5, 0.5],
  [0.5, 0.5],
] as const;

export class Sun extends Light {
  private readonly map = Object.assign(new DepthTexture(1, 1), {
    compareFunction: LessEqualCompare,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
  });
  private readonly target = new RenderTarget(1, 1, { count: 0, depthTexture: this.map });
  private readonly casting = new Scene();
  private readonly camera = new OrthographicCamera();
  private pass: RecordedPasses | null = null;

  readonly light = uniform(new Color()).setGroup(LIGHT_GROUP);
  readonly toSun = uniform(new Vector3(0, 1, 0)).setGroup(LIGHT_GROUP);
  private readonly cascades = uniform(0, 'int').setGroup(LIGHT_GROUP);
  private readonly isSoft = uniform(0).setGroup(LIGHT_GROUP);
  private readonly texel = uniform(new Vector2()).setGroup(LIGHT_GROUP);
  private readonly matrixFloats = new Float32Array(MAX_CASCADES * MATRIX_FLOATS);
  private readonly matrices = buffer(this.matrixFloats, 'mat4', MAX_CASCADES).setGroup(
    LIGHT_GROUP,
  ) as unknown as NodeArray<'mat4'>;

  /** From 0 in shadow to 1. */
  readonly exposure: Node<'float'> = Fn(() => {
    const [lit, undecided] = [float(0).toVar(), float(1).toVar()];
    const normal = vec3(normalWorld).toVar();
    const count = normal
      .dot(this.toSun)
      .greaterThan(0)
      .select(this.cascades, 0 as never)
      .toVar();
    Loop(count, ({ i }) => {
      If(undecided.greaterThan(0), () => {
        const matrix = this.matrices.element(i);
        // A texel is this long in the map, and so many metres.
        const step = this.texel.y.mul(2);
        const metres = step.div(vec4(1, 0, 0, 0).mul(matrix).xyz.length());
        const offset = normal.mul(NORMAL_BIAS).add(this.toSun.mul(DEPTH_BIAS)).mul(metres);
        const { x, y, z, xy } = matrix.mul(vec4(positionWorld.add(offset), 1)).toVar();
        const edge = xy.length().max(z.sub(1).mul(4).add(1));
        const share = undecided.mul(edge.smoothstep(1 - EDGE_FADE, 0.99).oneMinus()).toVar();
        If(share.greaterThan(0), () => {
          const uv = vec2(x.mul(0.5).add(0.5).add(float(i)).div(float(this.cascades)), y.mul(-0.5).add(0.5)).toVar();
          lit.addAssign(this.sample(uv, z).mul(share));
          undecided.subAssign(share);
        });
      });
    });
    return lit.add(undecided);
  })();

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly instances: Instances,
  ) {
    super();
    this.casting.add(instances.casters);
  }

  configure(level: Level): void {
    this.isSoft.value = level.softShadows ? 1 : 0;
  }

  /** Says whether that took another texture. */
  show(environment: EnvironmentT, frame: Frame): boolean {
    const matrices = required(frame.cascadesArray(), 'the cascades');
    const [count, size] = [matrices.length / MATRIX_FLOATS, frame.shadowMapSize()];
    this.light.value.setHex(environment.sunColor).multiplyScalar(environment.sunIntensity);
    this.toSun.value.copy(required(environment.sunDirection, "the sun's direction")).normalize();
    this.cascades.value = count;
    this.matrixFloats.set(matrices);
    this.texel.value.set(1 / (count * size), 1 / size);
    LIGHT_GROUP.needsUpdate = true;
    if (count === 0 || (this.target.width === count * size && this.target.height === size)) return false;
    this.target.setSize(count * size, size);
    this.pass = null;
    return true;
  }

  drawShadows(): void {
    const { renderer, instances } = this;
    if (this.cascades.value === 0) return;
    if (this.pass && instances.areCastersReady()) this.pass.replay(instances.drawCasters);
    else
      this.pass = new RecordedPasses(renderer, () =>
        renderInto(renderer, this.target, () => renderer.render(this.casting, this.camera)),
      );
  }

  compile(caster: Object3D): Promise<unknown> {
    return renderInto(this.renderer, this.target, () => this.renderer.compileAsync(caster, this.camera, this.casting));
  }

  override dispose(): void {
    this.target.dispose();
  }

  private sample(uv: Node<'vec2'>, depth: Node<'float'>): Node<'float'> {
    const tap = (x: number, y: number) =>
      texture(this.map, uv.add(vec2(x, y).mul(this.texel))).compare(depth) as unknown as Node<'float'>;
    const lit = float(0).toVar();
    If(this.isSoft.greaterThan(0), () => {
      lit.assign(
        SOFT_TAPS.map(([x, y]) => tap(x, y))
          .reduce((sum, each) => sum.add(each))
          .div(SOFT_TAPS.length),
      );
    }).Else(() => {
      lit.assign(tap(0, 0));
    });
    return lit;
  }
}

class SunNode extends LightingNode {
  constructor(readonly light: Sun) {
    super();
  }

  override setup(builder: NodeBuilder): undefined {
    const { lightingModel, reflectedLight } = lightingContextOf(builder);
    const lightDirection = cameraViewMatrix.mul(vec4(this.light.toSun, 0)).xyz.toVar();
    const lightColor = this.light.light.rgb.mul(this.light.exposure).toVar();
    lightingModel.direct({ lightDirection, lightColor, lightNode: this, reflectedLight }, builder);
  }
}

registerLight(Sun, SunNode);
