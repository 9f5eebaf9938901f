// Darkens corners and what lies under things, from the picture's depth alone.

import { Fn, float, If, ivec2, luminance, mix, screenCoordinate, texture, uniform, uv, vec2, vec3 } from 'three/tsl';
import { type DepthTexture, type Node, type PerspectiveCamera, Vector2 } from 'three/webgpu';
import type { EnvironmentT } from '../../generated/dw/view.ts';

const RADIUS_METRES = 0.7;
/** Of the picture's height. Samples that are far apart are slow to read. */
const MAX_RADIUS = 0.06;
/** In pixels. */
const MIN_RADIUS = 3;
const STRENGTH = 3;
/** Any less, and the foot of a wall is a black line. */
const LEAST_OPENNESS = 0.4;
/** The sine of the least angle that counts, so that a flat surface does not shade itself. */
const BIAS = 0.15;
/** In linear light. It is ambient light that is kept out, so what the sun lights or what glows is darkened less. */
const [DIM, BRIGHT] = [0.15, 1.2];

const SAMPLES = 6;
const GOLDEN_ANGLE = 2.39996;
/** Within a circle of radius 1. */
const SPIRAL = Array.from({ length: SAMPLES }, (_, index) => {
  const radius = (index + 1) / SAMPLES;
  return vec2(radius * Math.cos(index * GOLDEN_ANGLE), radius * Math.sin(index * GOLDEN_ANGLE));
});

export class AmbientOcclusion {
  private readonly size = uniform(new Vector2());
  /** Of one metre, one metre ahead. */
  private readonly pixels = uniform(1);
  /** Gives the inverse of a distance: the first less the second times the depth. */
  private readonly lens = uniform(new Vector2());
  private readonly fog = uniform(new Vector2());

  constructor(
    private readonly depth: DepthTexture,
    private readonly camera: PerspectiveCamera,
  ) {}

  /** From 0 to 1. The four pixels of a square each look another way, so it must be blurred over such a square. */
  readonly openness: Node<'float'> = Fn(() => {
    const pixel = uv().mul(this.size).sub(0.5).floor().toVar();
    const here = this.pointAt(pixel);
    const clarity = here.z.smoothstep(this.fog.x, this.fog.y).oneMinus().toVar();
    const radius = this.pixels.mul(RADIUS_METRES).div(here.z).min(this.size.y.mul(MAX_RADIUS)).toVar();
    const hidden = float(0).toVar();
    If(clarity.greaterThan(0).and(radius.greaterThan(MIN_RADIUS)), () => {
      const normal = this.slopeAt(pixel, here, vec2(0, 1))
        .cross(this.slopeAt(pixel, here, vec2(1, 0)))
        .normalize()
        .toVar();
      const corner = screenCoordinate.floor().mod(2).toVar();
      const angle = corner.dot(vec2(Math.PI, Math.PI / 2)).toVar();
      const turn = vec2(angle.cos(), angle.sin()).mul(radius).toVar();
      for (const { x, y } of SPIRAL) {
        const offset = turn.mul(x).add(vec2(turn.y.negate(), turn.x).mul(y));
        const way = this.pointAt(pixel.add(offset).round()).sub(here).toVar();
        const squared = way.dot(way).add(1e-6).toVar();
        const nearness = squared.div((2 * RADIUS_METRES) ** 2).oneMinus();
        hidden.addAssign(way.dot(normal).mul(squared.inverseSqrt()).sub(BIAS).max(0).mul(nearness.max(0)));
      }
      hidden.mulAssign(clarity.mul(radius.smoothstep(MIN_RADIUS, 2 * MIN_RADIUS)));
    });
    return hidden
      .mul(STRENGTH / SAMPLES)
      .oneMinus()
      .max(LEAST_OPENNESS);
  })();

  static shade(light: Node<'vec3'>, openness: Node<'float'>): Node<'vec3'> {
    return light.mul(mix(openness, 1, luminance(light).smoothstep(DIM, BRIGHT)));
  }

  setSize(width: number, height: number): void {
    this.size.value.set(width, height);
  }

  show({ fogNear, fogFar }: EnvironmentT): void {
    const { near, far, projectionMatrix } = this.camera;
    this.pixels.value = (projectionMatrix.elements[5] * this.size.value.y) / 2;
    this.lens.value.set(1 / near, 1 / near - 1 / far);
    this.fog.value.set(fogNear, fogFar);
  }

  /** In metres from the eye: right, down and ahead. */
  private pointAt(pixel: Node<'vec2'>): Node<'vec3'> {
    const within = pixel.clamp(vec2(0), this.size.sub(1)).toVar();
    const inverse = this.lens.x.sub(this.lens.y.mul(texture(this.depth).load(ivec2(within)).r));
    return vec3(within.sub(this.size.mul(0.5)).div(this.pixels), 1)
      .div(inverse)
      .toVar();
  }

  /** Of the side that is less steep, since the other may be over an edge. */
  private slopeAt(pixel: Node<'vec2'>, here: Node<'vec3'>, step: Node<'vec2'>): Node<'vec3'> {
    const ahead = this.pointAt(pixel.add(step)).sub(here).toVar();
    const behind = here.sub(this.pointAt(pixel.sub(step))).toVar();
    return mix(ahead, behind, behind.z.abs().lessThan(ahead.z.abs()).toFloat());
  }
}
