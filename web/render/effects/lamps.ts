import { If, Loop, positionView, renderGroup, uniform, uniformArray, vec3 } from 'three/tsl';
import { type Camera, Color, Light, LightingNode, type NodeBuilder, Vector3, Vector4 } from 'three/webgpu';
import type { Frame } from '../../generated/dw/view.ts';
import type { Level } from '../device/quality.ts';
import { required } from '../device/support.ts';
import { lightingContextOf, registerLight } from './lighting.ts';

export const MAX_LAMPS = 16;
/** A lamp has a size, in metres. A true point would burn out the hand that carries it. */
const LAMP_RADIUS = 0.35;

const position = new Vector3();

/** All point lights as one light whose shader loops over those in use, so that no change of lights compiles anything. */
export class Lamps extends Light {
  /** The position in view space, and the range. */
  private readonly spheres = Array.from({ length: MAX_LAMPS }, () => new Vector4());
  private readonly colors = Array.from({ length: MAX_LAMPS }, () => new Color());
  readonly sphereNodes = uniformArray<'vec4'>(this.spheres, 'vec4').setGroup(renderGroup);
  readonly colorNodes = uniformArray<'color'>(this.colors, 'color').setGroup(renderGroup);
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
      this.colors[index]?.setHex(light.color).multiplyScalar(light.intensity);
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
        const lightColor = this.light.colorNodes.element(i).rgb.mul(window.div(distanceSquared.add(LAMP_RADIUS ** 2)));
        const lightDirection = toLamp.normalize().toVar();
        lightingModel.direct({ lightDirection, lightColor, lightNode: this, reflectedLight: sum }, builder);
      });
    });
    reflectedLight.directDiffuse.addAssign(sum.directDiffuse);
    reflectedLight.directSpecular.addAssign(sum.directSpecular);
  }
}

registerLight(Lamps, LampsNode);
