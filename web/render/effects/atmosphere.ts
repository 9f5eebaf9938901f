// The sky, the fog, and the light that comes from all around.

import {
  cameraViewMatrix,
  mix,
  normalView,
  normalWorld,
  normalWorldGeometry,
  positionViewDirection,
  renderGroup,
  roughness,
  uniform,
  vec4,
} from 'three/tsl';
import { Color, Fog, Light, LightingNode, type Node, type NodeBuilder, type Scene, Vector3 } from 'three/webgpu';
import type { EnvironmentT } from '../../generated/dw/view.ts';
import { required } from '../device/support.ts';
import { lightingContextOf, registerLight } from './lighting.ts';

/** The sine of the height at which the horizon's colour has become the sky's. */
const GRADIENT_HEIGHT = 0.55;
const HALO_SHARPNESS = 24;
const HALO_STRENGTH = 0.12;
/** Below this height the halo fades, so that the sky meets the fog in one colour. */
const HALO_FADE_HEIGHT = 0.15;

const sharedColor = () => uniform(new Color()).setGroup(renderGroup);

/** A hemisphere light that also shows in reflections: under three.js's own, a metal is black. */
class Ambience extends Light {
  readonly above = sharedColor();
  readonly below = sharedColor();

  from(direction: Node<'vec3'>): Node<'vec3'> {
    return mix(this.below.rgb, this.above.rgb, direction.y.mul(0.5).add(0.5));
  }
}

class AmbienceNode extends LightingNode {
  constructor(readonly light: Ambience) {
    super();
  }

  override setup(builder: NodeBuilder): undefined {
    const { irradiance, radiance } = lightingContextOf(builder);
    const reflected = mix(positionViewDirection.negate().reflect(normalView), normalView, roughness.mul(roughness));
    irradiance.addAssign(this.light.from(normalWorld));
    radiance.addAssign(this.light.from(vec4(reflected, 0).mul(cameraViewMatrix).xyz).div(Math.PI));
  }
}

registerLight(Ambience, AmbienceNode);

export class Atmosphere {
  private readonly sky = sharedColor();
  private readonly horizon = sharedColor();
  private readonly halo = sharedColor();
  private readonly toSun = uniform(new Vector3(0, 1, 0)).setGroup(renderGroup);
  private readonly fog = new Fog(0);
  private readonly ambience = new Ambience();

  constructor(graph: Scene) {
    graph.backgroundNode = this.skyToward(normalWorldGeometry);
    graph.fog = this.fog;
    graph.add(this.ambience);
  }

  /** The sky's light along a direction of unit length. */
  skyToward(direction: Node<'vec3'>): Node<'vec3'> {
    const height = direction.y.div(GRADIENT_HEIGHT).clamp().oneMinus().pow2().oneMinus();
    const halo = direction.dot(this.toSun).max(0).pow(HALO_SHARPNESS).mul(direction.y.smoothstep(0, HALO_FADE_HEIGHT));
    return mix(this.horizon.rgb, this.sky.rgb, height).add(this.halo.rgb.mul(halo));
  }

  show(environment: EnvironmentT): void {
    this.sky.value.setHex(environment.sky);
    this.horizon.value.setHex(environment.horizon);
    this.halo.value.setHex(environment.sunColor).multiplyScalar(environment.sunIntensity * HALO_STRENGTH);
    this.toSun.value.copy(required(environment.sunDirection, "the sun's direction")).normalize();
    this.fog.color.setHex(environment.horizon);
    this.fog.near = environment.fogNear;
    this.fog.far = environment.fogFar;
    this.ambience.above.value.setHex(environment.ambientSky).multiplyScalar(environment.ambientIntensity);
    this.ambience.below.value.setHex(environment.ambientGround).multiplyScalar(environment.ambientIntensity);
  }
}
