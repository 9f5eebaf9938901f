// Rippling surfaces. The geometry stays as it is: waves bend the normal, which moves the sky and the glints in it.

import {
  cameraPosition,
  cameraViewMatrix,
  Fn,
  float,
  materialEmissive,
  materialOpacity,
  materialReference,
  mix,
  normalWorldGeometry,
  positionWorld,
  renderGroup,
  uniform,
  vec3,
  vec4,
} from 'three/tsl';
import { type Material, type MeshStandardMaterialParameters, MeshStandardNodeMaterial, type Node } from 'three/webgpu';
import type { Frame } from '../../generated/dw/view.ts';
import { tintedColor } from '../scene/instance.ts';
import type { Atmosphere } from './atmosphere.ts';

const TAU = 2 * Math.PI;
/** Every wave repeats after this, so that the shader's clock stays small enough for a float. */
const LOOP_SECONDS = 600;
const WAVE_COUNT = 9;
/** In metres. Each further wave is shorter by the ratio, and turned by the golden angle so that none line up. */
const LONGEST_WAVE = 4.3;
const WAVE_RATIO = 0.69;
const WAVE_TURN = 2.39996;
/** In m/s². Under the Earth's, a pond looks like a pan of water being shaken. */
const GRAVITY = 1.6;
/** Of each wave, at `ripples: 1`. */
const WAVE_SLOPE = 0.085;
/** In radians: how far each wave bends the crests of the next. */
const WAVE_DRAG = 1.1;
/** Of light that meets it head on. Real water's 0.02 hides the waves from above. */
const REFLECTANCE = 0.08;
const MAX_ROUGHNESS = 0.16;

const WAVES = Array.from({ length: WAVE_COUNT }, (_, index) => {
  const length = LONGEST_WAVE * WAVE_RATIO ** index;
  const angle = index * WAVE_TURN + 0.4;
  return {
    length,
    // It leans a little, so that upright faces ripple too.
    direction: [Math.cos(angle), 0.6 * Math.sin(index * 1.7 + 1), Math.sin(angle)] as const,
    cyclesInLoop: Math.round(Math.sqrt(GRAVITY / (TAU * length)) * LOOP_SECONDS),
  };
});

type WaterNodes = Pick<MeshStandardNodeMaterial, 'normalNode' | 'colorNode' | 'emissiveNode' | 'opacityNode'>;

/** Makes materials that share one shader and one clock. */
export class Water {
  /** From 0 to 2π over the loop. */
  private readonly clock = uniform(0).setGroup(renderGroup);
  private readonly nodes: WaterNodes;

  constructor(atmosphere: Atmosphere) {
    const normal = this.createNormal().toVar();
    const sight = positionWorld.sub(cameraPosition).normalize();
    const bounce = sight.reflect(normal);
    const sky = atmosphere.skyToward(vec3(bounce.x, bounce.y.abs(), bounce.z));
    const mirror = mix(REFLECTANCE, 1, sight.dot(normal).abs().oneMinus().pow4()).toVar();
    // What it mirrors is as bright however clear the water is.
    const opacity = mix(materialOpacity, 1, mirror);
    this.nodes = {
      normalNode: cameraViewMatrix.mul(vec4(normal, 0)).xyz,
      colorNode: tintedColor.mul(vec4(vec3(mirror.oneMinus()), 1)),
      emissiveNode: materialEmissive.add(sky.mul(mirror).div(opacity)),
      opacityNode: opacity,
    };
  }

  createMaterial(parameters: MeshStandardMaterialParameters, ripples: number): Material {
    const material = new MeshStandardNodeMaterial(parameters);
    return Object.assign(material, this.nodes, { ripples, roughness: Math.min(material.roughness, MAX_ROUGHNESS) });
  }

  show(frame: Frame): void {
    this.clock.value = ((frame.seconds() % LOOP_SECONDS) / LOOP_SECONDS) * TAU;
  }

  private createNormal(): Node<'vec3'> {
    return Fn(() => {
      const metresPerPixel = positionWorld.fwidth().length().toVar();
      const slope = vec3(0).toVar();
      const drag = float(0).toVar();
      for (const wave of WAVES) {
        const direction = vec3(...wave.direction);
        const along = positionWorld.dot(direction).mul(TAU / wave.length);
        const phase = along.add(this.clock.mul(wave.cyclesInLoop)).add(drag).toVar();
        // A wave that is only a few pixels long would sparkle, so it fades out.
        const visibility = metresPerPixel.smoothstep(wave.length / 12, wave.length / 2).oneMinus();
        slope.addAssign(direction.mul(phase.cos().mul(visibility)));
        drag.assign(drag.mul(0.5).add(phase.sin().mul(WAVE_DRAG)));
      }
      const flat = normalWorldGeometry;
      const ripples = materialReference('ripples', 'float') as unknown as Node<'float'>;
      return flat.sub(slope.sub(flat.mul(slope.dot(flat))).mul(ripples.sqrt().mul(WAVE_SLOPE))).normalize();
    })();
  }
}
