// Bloom and ambient occlusion, which share four small passes. three.js's own take sixteen, whose script alone is more
// than a whole frame may cost.

import { luminance, texture, uniform, uv, vec2, vec4 } from 'three/tsl';
import {
  HalfFloatType,
  type Node,
  NodeMaterial,
  type PerspectiveCamera,
  QuadMesh,
  RenderTarget,
  Vector2,
  type WebGPURenderer,
} from 'three/webgpu';
import type { EnvironmentT } from '../../generated/dw/view.ts';
import { required } from '../device/support.ts';
import { AmbientOcclusion } from './ambient-occlusion.ts';

/** In linear light: above sunlit white, so that only flames and glints glow. */
const BLOOM_THRESHOLD = 1.2;
/** Keeps one blinding pixel from flooding its surroundings. */
const MAX_BLOOM_INPUT = 8;
/** Of the glow at each of its widths, the narrowest first. */
const BLOOM_STRENGTHS = [0.08, 0.26, 0.3] as const;

const SQUARE = [-1, 1];
const WIDE_SQUARE = [-3, -1, 1, 3];

/** A shader's picture, so many times smaller than the view. */
class Pass {
  private readonly target = new RenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
  private readonly material = new NodeMaterial();
  private readonly quad = new QuadMesh(this.material);
  private readonly texel = uniform(new Vector2());
  readonly picture = texture(this.target.texture);

  constructor(
    private readonly shrinking: number,
    fragment: Node<'vec4'>,
  ) {
    this.material.fragmentNode = fragment;
  }

  /** The mean over a grid, whose steps are so many texels. */
  blurred(grid: number[], texels: number): Node<'vec4'> {
    const at = (x: number, y: number) => this.picture.sample(uv().add(vec2(x * texels, y * texels).mul(this.texel)));
    const taps: Node<'vec4'>[] = grid.flatMap((x) => grid.map((y) => at(x, y)));
    return taps.reduce((sum, tap) => sum.add(tap)).div(taps.length);
  }

  setSize(width: number, height: number): void {
    this.target.setSize(Math.ceil(width / this.shrinking), Math.ceil(height / this.shrinking));
    this.texel.value.set(1 / this.target.width, 1 / this.target.height);
  }

  render(renderer: WebGPURenderer): void {
    renderer.setRenderTarget(this.target);
    this.quad.render(renderer);
  }

  dispose(): void {
    this.target.dispose();
    this.material.dispose();
  }
}

export class ScreenEffects {
  private readonly occlusion: AmbientOcclusion;
  /** Each has the glow as its colour, and the openness as its alpha. */
  private readonly passes: Pass[];
  private readonly merged: Pass;

  constructor(view: RenderTarget, camera: PerspectiveCamera) {
    this.occlusion = new AmbientOcclusion(required(view.depthTexture, 'the depth'), camera);
    const light = texture(view.texture).rgb.min(MAX_BLOOM_INPUT);
    const bright = light.mul(luminance(light).smoothstep(BLOOM_THRESHOLD, BLOOM_THRESHOLD + 0.1));
    const narrow = new Pass(2, vec4(bright, this.occlusion.openness));
    const middle = new Pass(8, narrow.blurred(WIDE_SQUARE, 1));
    const wide = new Pass(32, middle.blurred(WIDE_SQUARE, 1.5));

    const [near, further, furthest] = BLOOM_STRENGTHS;
    const { rgb, a: openness } = narrow.blurred(SQUARE, 0.5);
    const around = middle.blurred(SQUARE, 0.75).rgb.mul(further).add(wide.blurred(SQUARE, 0.75).rgb.mul(furthest));
    this.merged = new Pass(2, vec4(rgb.mul(near).add(around), openness));
    this.passes = [narrow, middle, wide, this.merged];
  }

  applyTo(light: Node<'vec3'>): Node<'vec3'> {
    const { rgb: glow, a: openness } = this.merged.picture;
    return AmbientOcclusion.shade(light, openness).add(glow);
  }

  setSize(width: number, height: number): void {
    for (const each of [this.occlusion, ...this.passes]) each.setSize(width, height);
  }

  render(renderer: WebGPURenderer, environment: EnvironmentT): void {
    this.occlusion.show(environment);
    for (const pass of this.passes) pass.render(renderer);
    renderer.setRenderTarget(null);
  }

  dispose(): void {
    for (const pass of this.passes) pass.dispose();
  }
}
