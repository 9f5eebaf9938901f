// The sky, the fog, and the light that comes from all around.

import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  Fn,
  If,
  mix,
  normalView,
  normalWorld,
  positionGeometry,
  positionViewDirection,
  renderGroup,
  roughness,
  uniform,
  vec3,
  vec4,
} from 'three/tsl';
import {
  BackSide,
  BoxGeometry,
  Color,
  Fog,
  Light,
  LightingNode,
  Mesh,
  type Node,
  type NodeBuilder,
  NodeMaterial,
  type Scene,
  Vector3,
} from 'three/webgpu';
import type { EnvironmentT } from '../../generated/dw/view.ts';
import { required } from '../device/support.ts';
import type { Image } from '../scene/image.ts';
import { lightingContextOf, registerLight } from './lighting.ts';
import { Panorama } from './panorama.ts';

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
  /** While it is shown, it takes the place of those. */
  readonly panorama = new Panorama();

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
    const { panorama } = this.light;
    const normal = vec3(normalWorld).toVar();
    const bounce = vec4(reflected, 0).mul(cameraViewMatrix).xyz.toVar();
    const [diffuse, mirrored] = [this.light.from(normal).toVar(), this.light.from(bounce).div(Math.PI).toVar()];
    If(panorama.isShown.greaterThan(0), () => {
      diffuse.assign(panorama.irradiance(normal));
      mirrored.assign(panorama.mirrored(bounce.normalize(), roughness));
    });
    irradiance.addAssign(diffuse);
    radiance.addAssign(mirrored);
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
  private readonly dome: Mesh<BoxGeometry, NodeMaterial>;

  constructor(graph: Scene) {
    const { xy, w } = cameraProjectionMatrix.mul(vec4(cameraViewMatrix.mul(vec4(positionGeometry, 0)).xyz, 1));
    const material = new NodeMaterial();
    material.setValues({ side: BackSide, depthWrite: false, fog: false });
    material.vertexNode = vec4(xy, w, w);
    material.colorNode = this.skyToward(positionGeometry.normalize());
    // After the solids, unlike three.js's background, so that only what shows of it is shaded.
    this.dome = Object.assign(new Mesh(new BoxGeometry(), material), { frustumCulled: false, renderOrder: -0.5 });
    graph.fog = this.fog;
    graph.add(this.ambience, this.dome);
  }

  /** The sky's light along a direction of unit length. */
  skyToward(direction: Node<'vec3'>): Node<'vec3'> {
    const height = direction.y.div(GRADIENT_HEIGHT).clamp().oneMinus().pow2().oneMinus();
    const halo = direction.dot(this.toSun).max(0).pow(HALO_SHARPNESS).mul(direction.y.smoothstep(0, HALO_FADE_HEIGHT));
    const { panorama } = this.ambience;
    return Fn(() => {
      const light = mix(this.horizon.rgb, this.sky.rgb, height).add(this.halo.rgb.mul(halo)).toVar();
      If(panorama.isShown.greaterThan(0), () => {
        light.assign(panorama.toward(direction));
      });
      return light;
    })();
  }

  /** Says whether it has other textures than at the last call. */
  show(environment: EnvironmentT, images: Image[]): boolean {
    this.sky.value.setHex(environment.sky);
    this.horizon.value.setHex(environment.horizon);
    this.halo.value.setHex(environment.sunColor).multiplyScalar(environment.sunIntensity * HALO_STRENGTH);
    this.toSun.value.copy(required(environment.sunDirection, "the sun's direction")).normalize();
    this.fog.color.setHex(environment.horizon);
    this.fog.near = environment.fogNear;
    this.fog.far = environment.fogFar;
    this.ambience.above.value.setHex(environment.ambientSky).multiplyScalar(environment.ambientIntensity);
    this.ambience.below.value.setHex(environment.ambientGround).multiplyScalar(environment.ambientIntensity);
    return this.ambience.panorama.show(environment.panorama, images);
  }

  dispose(): void {
    for (const part of [this.ambience.panorama, this.dome.geometry, this.dome.material]) part.dispose();
  }
}
