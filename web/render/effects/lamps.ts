import { If, Loop, mix, positionView, renderGroup, uniform, uniformArray, vec3 } from 'three/tsl';
import { type Camera, Color, Light, LightingNode, type NodeBuilder, Vector3, Vector4 } from 'three/webgpu';
import type { Frame } from '../../generated/dw/view.ts';
import type { Level } from '../device/quality.ts';
import { required } from '../device/support.ts';
import { lightingContextOf, registerLight } from './lighting.ts';

export const MAX_LAMPS = 16;
/** A lamp has a size, in metres. A true point would burn out the hand that carries it. */
const LAMP_RADIUS = 0.35;

const position = new Vector3();
const color = new Color();

/** All point and spot lights as one light whose shader loops over those in use, so that no change of lights compiles anything. */
export class Lamps extends Light {
  /** The position in view space, and the range. */
  private readonly spheres = Array.from({ length: MAX_LAMPS }, () => new Vector4());
  /** Its colour times its intensity, and 1 if it is parallel. */
  private readonly colors = Array.from({ length: MAX_LAMPS }, () => new Vector4());
  /** Its direction in view space times its cone's scale, and its cone's offset. */
  private readonly cones = Array.from({ length: MAX_LAMPS }, () => new Vector4());
  readonly sphereNodes = uniformArray<'vec4'>(this.spheres, 'vec4').setGroup(renderGroup);
  readonly colorNodes = uniformArray<'vec4'>(this.colors, 'vec4').setGroup(renderGroup);
  readonly coneNodes = uniformArray<'vec4'>(this.cones, 'vec4').setGroup(renderGroup);
  readonly inUse = uniform(0, 'int').setGroup(renderGroup);
  private limit = MAX_LAMPS;

  configure(level: Level): void {
    this.limit = Math.min(level.maxLamps, MAX_LAMPS);
  }

  show(frame: Frame, camera: Camera): void {
    this.inUse.value = Math.min(frame.lightsLength(), this.limit);
    for (let index = 0; index < this.inUse.value; index++) {
      const light = required(frame.lights(index), 'a light').unpack();
      const { x, y, z } = position
        .copy(required(light.position, 'its position'))
        .applyMatrix4(camera.matrixWorldInverse);
      this.spheres[index]?.set(x, y, z, light.range);
      const { r, g, b } = color.setHex(light.color).multiplyScalar(light.intensity);
      this.colors[index]?.set(r, g, b, light.parallel ? 1 : 0);
      const way = position
        .copy(required(light.direction, 'its direction'))
        .transformDirection(camera.matrixWorldInverse);
      way.multiplyScalar(light.parallel ? 1 : light.coneScale);
      this.cones[index]?.set(way.x, way.y, way.z, light.coneOffset);
    }
  }
}

class LampsNode extends LightingNode {
  constructor(readonly light: Lamps) {
    super();
  }

  override setup(builder: NodeBuilder): undefined {
    const { lightingModel, reflectedLight } = lightingContextOf(builder);
    const sum = { directDiffuse: vec3(0).toVar(), directSpecular: vec3(0).toVar() };
    Loop(this.light.inUse, ({ i }) => {
      const sphere = this.light.sphereNodes.element(i);
      const toLamp = sphere.xyz.sub(positionView).toVar();
      const distanceSquared = toLamp.dot(toLamp).toVar();
      If(distanceSquared.lessThan(sphere.w.pow2()), () => {
        // The inverse square, eased to nothing at the range as in KHR_lights_punctual.
        const window = distanceSquared.div(sphere.w.pow2()).pow2().oneMinus().pow2();
        const { rgb, a: parallel } = this.light.colorNodes.element(i);
        const cone = this.light.coneNodes.element(i);
        const lightDirection = mix(toLamp.normalize(), cone.xyz.negate(), parallel).toVar();
        const beam = cone.w.sub(cone.xyz.dot(lightDirection)).clamp().pow2();
        const lightColor = rgb.mul(window.mul(mix(beam.div(distanceSquared.add(LAMP_RADIUS ** 2)), 1, parallel)));
        lightingModel.direct({ lightDirection, lightColor, lightNode: this, reflectedLight: sum }, builder);
      });
    });
    reflectedLight.directDiffuse.addAssign(sum.directDiffuse);
    reflectedLight.directSpecular.addAssign(sum.directSpecular);
  }
}

registerLight(Lamps, LampsNode);
