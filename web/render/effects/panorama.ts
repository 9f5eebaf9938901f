// A sky that is an image. Every shader has it, and it is switched by a uniform, so that no edit compiles anything.

import { atan, float, mix, renderGroup, texture, uniform, vec2 } from 'three/tsl';
import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  type Node,
  RepeatWrapping,
  type Texture,
  type TextureNode,
} from 'three/webgpu';
import type { PanoramaT } from '../../generated/dw/view.ts';
import type { Image } from '../scene/image.ts';

/** How many mipmaps further on the sky is mirrored by the least rough level of its light map. */
const MIRROR_BLUR = 4;

const shared = (value: number) => uniform(value).setGroup(renderGroup);

function aroundTheSky(sky: Texture): Texture {
  return Object.assign(sky, { wrapT: ClampToEdgeWrapping, anisotropy: 1 });
}

export class Panorama {
  /** 1 or 0. */
  readonly isShown = shared(0);
  private readonly blank = Object.assign(new DataTexture(new Uint8Array(4)), {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    wrapS: RepeatWrapping,
  });
  // Two, since three.js would give nodes that begin with one texture one binding.
  private readonly blanks: Texture[] = [this.blank.clone(), this.blank.clone()];
  private readonly sky = texture(this.blanks[0]);
  private readonly lightMap = texture(this.blanks[1]);
  private readonly turns = shared(0);
  private readonly intensity = shared(1);
  private readonly levels = shared(1);
  private readonly firstRoughness = shared(0.5);
  /** Half a row of the light map, in heights of one level. */
  private readonly margin = shared(0);

  private hasNewTextures = false;

  /** Along a direction of unit length. */
  toward(direction: Node<'vec3'>, blur: Node<'float'> = float(0)): Node<'vec3'> {
    return this.sky.sample(this.uvOf(direction)).level(blur).rgb.mul(this.intensity);
  }

  /** What falls on a matt surface. */
  irradiance(normal: Node<'vec3'>): Node<'vec3'> {
    return this.level(this.uvOf(normal), this.levels.sub(1)).mul(Math.PI);
  }

  mirrored(direction: Node<'vec3'>, roughness: Node<'float'>): Node<'vec3'> {
    const uv = this.uvOf(direction).toVar();
    const last = this.levels.sub(1);
    const level = roughness.sub(this.firstRoughness).div(this.firstRoughness.oneMinus()).clamp().mul(last).toVar();
    const blurred = mix(this.level(uv, level.floor()), this.level(uv, level.floor().add(1).min(last)), level.fract());
    const share = roughness.div(this.firstRoughness).clamp();
    return mix(this.toward(direction, share.mul(MIRROR_BLUR)), blurred, share.smoothstep(0.3, 1));
  }

  /** Says whether it has other textures than at the last call. */
  show(panorama: PanoramaT | null, images: Image[]): boolean {
    const sky = panorama && images[panorama.texture]?.texture('color', 'sky', aroundTheSky);
    const lightMap = panorama && images[panorama.lightMap]?.texture('color', 'sky', aroundTheSky);
    this.isShown.value = sky && lightMap ? 1 : 0;
    if (sky && lightMap) {
      this.hold(this.sky, sky, 0);
      this.hold(this.lightMap, lightMap, 1);
      this.turns.value = panorama.yaw / (2 * Math.PI);
      this.intensity.value = panorama.intensity;
      this.levels.value = panorama.levels;
      this.firstRoughness.value = panorama.firstRoughness;
      this.margin.value = panorama.levels / lightMap.height / 2;
    }
    const { hasNewTextures } = this;
    this.hasNewTextures = false;
    return hasNewTextures;
  }

  dispose(): void {
    for (const blank of this.blanks) blank.dispose();
  }

  /** Until its scene lets go of it. */
  private hold(node: TextureNode, image: Texture, blank: number): void {
    if (node.value === image) return;
    node.value = image;
    this.hasNewTextures = true;
    const release = (): void => {
      image.removeEventListener('dispose', release);
      if (node.value !== image) return;
      node.value = this.blanks[blank] ?? this.blank;
      this.hasNewTextures = true;
    };
    image.addEventListener('dispose', release);
  }

  private uvOf(direction: Node<'vec3'>): Node<'vec2'> {
    const around = atan(direction.x, direction.z.negate()).div(2 * Math.PI);
    return vec2(around.add(0.5).add(this.turns), direction.y.clamp(-1, 1).acos().div(Math.PI));
  }

  private level(uv: Node<'vec2'>, level: Node<'float'>): Node<'vec3'> {
    const v = uv.y.clamp(this.margin, this.margin.oneMinus()).add(level).div(this.levels);
    return this.lightMap.sample(vec2(uv.x, v)).level(float(0)).rgb.mul(this.intensity);
  }
}
