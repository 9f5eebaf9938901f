import { Fn, mix, renderGroup, texture, uniform, vec2 } from 'three/tsl';
import { type DepthTexture, DirectionalLight, Matrix4, type Node, Object3D, type Scene, Vector3 } from 'three/webgpu';
import type { EnvironmentT } from '../../generated/dw/view.ts';
import type { Level } from '../device/quality.ts';
import { required } from '../device/support.ts';

/** Metres towards the sun, beyond the shadowed area, in which something tall still casts into it. */
const CASTER_REACH = 80;
/** In texels, along the surface's normal and towards the sun. Too little stripes a surface; too much detaches shadows. */
const NORMAL_BIAS = 1.6;
const DEPTH_BIAS = 0.6;
/** Shadows fade out over this last part of their radius. */
const EDGE_FADE = 0.15;

type Tap = readonly [x: number, y: number];
const ONE_TAP: Tap[] = [[0, 0]];
const NINE_TAPS: Tap[] = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Tap => [x, y]));

const ORIGIN = new Vector3();

/** A fixed pattern: three.js's own filter turns its taps from pixel to pixel, and that grain crawls as the camera moves. */
function shadowFilter(taps: Tap[], texelSize: Node<'float'>) {
  return Fn(({ depthTexture, shadowCoord }: { depthTexture: DepthTexture; shadowCoord: Node<'vec3'> }) => {
    const lit = taps
      .map((tap) => texture(depthTexture, shadowCoord.xy.add(vec2(...tap).mul(texelSize))).compare(shadowCoord.z))
      .map((sample) => sample as unknown as Node<'float'>)
      .reduce((sum, sample) => sum.add(sample))
      .div(taps.length);
    const fromCentre = shadowCoord.xy.sub(0.5).length().mul(2);
    return mix(lit, 1, fromCentre.smoothstep(1 - EDGE_FADE, 1));
  });
}

/** Sunlight, with a shadow map that follows the focus. */
export class Sun {
  private readonly light = new DirectionalLight();
  private readonly texelSize = uniform(0).setGroup(renderGroup);
  private readonly hardFilter = shadowFilter(ONE_TAP, this.texelSize);
  private readonly softFilter = shadowFilter(NINE_TAPS, this.texelSize);
  private readonly toSun = new Vector3();
  private readonly basis = new Matrix4();
  private reach = 1;

  constructor(graph: Scene) {
    this.light.castShadow = true;
    graph.add(this.light, this.light.target);
  }

  configure(level: Level): void {
    const { shadow } = this.light;
    shadow.mapSize.setScalar(level.shadowMapSize);
    Object.assign(shadow, { filterNode: level.softShadows ? this.softFilter : this.hardFilter });
    this.texelSize.value = 1 / level.shadowMapSize;
    this.reach = level.shadowReach;
  }

  show(environment: EnvironmentT, focus: Vector3, shadowRadius: number): void {
    const { light } = this;
    light.color.setHex(environment.sunColor);
    light.intensity = environment.sunIntensity;
    this.toSun.copy(required(environment.sunDirection, "the sun's direction")).normalize();

    const radius = shadowRadius * this.reach;
    const texel = (2 * radius) / light.shadow.mapSize.x;
    const depth = 2 * radius + CASTER_REACH;
    this.snapToTexels(light.target.position.copy(focus), texel);
    light.position.copy(light.target.position).addScaledVector(this.toSun, depth - radius);
    light.shadow.normalBias = NORMAL_BIAS * texel;
    light.shadow.bias = (-DEPTH_BIAS * texel) / depth;
    Object.assign(light.shadow.camera, {
      left: -radius,
      right: radius,
      bottom: -radius,
      top: radius,
      near: 0,
      far: depth,
    });
    light.shadow.camera.updateProjectionMatrix();
  }

  dispose(): void {
    this.light.dispose();
  }

  /** A map that moves only by whole texels samples the world at the same points, so edges do not shimmer. */
  private snapToTexels(point: Vector3, texel: number): void {
    this.basis.lookAt(this.toSun, ORIGIN, Object3D.DEFAULT_UP);
    point.applyMatrix4(this.basis.transpose()).divideScalar(texel).round();
    point.multiplyScalar(texel).applyMatrix4(this.basis.transpose());
  }
}
