// All point and spot lights as one light, so that no change of them compiles anything. The engine has sorted them into
// the clusters of the view, and a pixel's shader visits only those of its own.

import {
  bitAnd,
  buffer,
  cameraViewMatrix,
  countTrailingZeros,
  If,
  int,
  Loop,
  mix,
  positionWorld,
  uint,
  uniform,
  vec3,
  vec4,
} from 'three/tsl';
import { Light, LightingNode, Matrix4, type Node, type NodeBuilder } from 'three/webgpu';
import type { Frame } from '../../generated/dw/view.ts';
import { required } from '../device/support.ts';
import { numbersOf } from '../records.ts';
import { LIGHT_GROUP, lightingContextOf, type NodeArray, registerLight } from './lighting.ts';

// As in frame.fbs.
const MAX_LAMPS = 256;
const LAMP_FLOATS = 12;
const [COLUMNS, ROWS, SLICES, SLICES_PER_OCTAVE] = [32, 16, 64, 6];
/** Of 128 bits. */
const VECTORS_PER_MASK = MAX_LAMPS / 128;

/** A lamp has a size, in metres. A true point would burn out the hand that carries it. */
const LAMP_RADIUS = 0.35;

export class Lamps extends Light {
  private readonly floats = new Float32Array(MAX_LAMPS * LAMP_FLOATS);
  private readonly bits = new Uint32Array((COLUMNS + ROWS + SLICES) * VECTORS_PER_MASK * 4);
  readonly lamps = buffer(this.floats, 'vec4', this.floats.length / 4).setGroup(
    LIGHT_GROUP,
  ) as unknown as NodeArray<'vec4'>;
  readonly masks = buffer(this.bits, 'uvec4', this.bits.length / 4).setGroup(
    LIGHT_GROUP,
  ) as unknown as NodeArray<'uvec4'>;
  readonly grid = uniform(new Matrix4()).setGroup(LIGHT_GROUP);
  /** How many vectors of a mask have any bits. */
  readonly vectors = uniform(0, 'int').setGroup(LIGHT_GROUP);

  show(frame: Frame): void {
    const count = frame.lightsLength();
    this.vectors.value = Math.ceil(count / 128);
    this.floats.set(numbersOf(Float32Array, frame.lights(0), count * LAMP_FLOATS));
    this.bits.set(required(frame.lightMasksArray(), "the lights' masks"));
    this.grid.value.fromArray(required(frame.lightGridArray(), "the lights' grid"));
    LIGHT_GROUP.needsUpdate = true;
  }
}

class LampsNode extends LightingNode {
  constructor(readonly light: Lamps) {
    super();
  }

  override setup(builder: NodeBuilder): undefined {
    const { lightingModel, reflectedLight } = lightingContextOf(builder);
    const { lamps } = this.light;
    const sum = { directDiffuse: vec3(0).toVar(), directSpecular: vec3(0).toVar() };
    this.forEachNear((lamp) => {
      const sphere = lamps.element(lamp.mul(3));
      const toLamp = sphere.xyz.sub(positionWorld).toVar();
      const distanceSquared = toLamp.dot(toLamp).toVar();
      If(distanceSquared.lessThan(sphere.w.pow2()), () => {
        // The inverse square, eased to nothing at the range as in KHR_lights_punctual.
        const window = distanceSquared.div(sphere.w.pow2()).pow2().oneMinus().pow2();
        const { rgb, a: parallel } = lamps.element(lamp.mul(3).add(1));
        const cone = lamps.element(lamp.mul(3).add(2));
        const way = mix(toLamp.normalize(), cone.xyz.negate(), parallel).toVar();
        const beam = cone.w.sub(cone.xyz.dot(way)).clamp().pow2();
        const lightColor = rgb.mul(window.mul(mix(beam.div(distanceSquared.add(LAMP_RADIUS ** 2)), 1, parallel)));
        const lightDirection = cameraViewMatrix.mul(vec4(way, 0)).xyz.toVar();
        lightingModel.direct({ lightDirection, lightColor, lightNode: this, reflectedLight: sum }, builder);
      });
    });
    reflectedLight.directDiffuse.addAssign(sum.directDiffuse);
    reflectedLight.directSpecular.addAssign(sum.directSpecular);
  }

  private forEachNear(visit: (lamp: Node<'int'>) => void): void {
    const { grid, masks, vectors } = this.light;
    const { x, y, z } = grid.mul(vec4(positionWorld, 1)).toVar();
    const depth = z.max(1e-4).toVar();
    const maskAt = (place: Node<'float'>, first: number, count: number): Node<'int'> =>
      int(place.clamp(0, count - 1))
        .add(first)
        .mul(VECTORS_PER_MASK)
        .toVar();
    const firsts = [
      maskAt(x.div(depth), 0, COLUMNS),
      maskAt(y.div(depth), COLUMNS, ROWS),
      maskAt(depth.add(1).log2().mul(SLICES_PER_OCTAVE), COLUMNS + ROWS, SLICES),
    ];
    Loop(vectors, ({ i: vector }) => {
      const words = firsts
        .map((first) => masks.element(first.add(vector)))
        .reduce((all, mask) => bitAnd(all as never, mask as never) as unknown as Node<'uvec4'>)
        .toVar();
      const first = vector.mul(128).toVar();
      // One loop for all four words, so that neighbouring pixels take their turns together whichever lamps they have.
      Loop(words.x.bitOr(words.y).bitOr(words.z).bitOr(words.w).notEqual(uint(0)) as never, () => {
        Loop(words.x.equal(uint(0)) as never, () => {
          words.assign(words.yzwx);
          first.addAssign(32);
        });
        visit(first.add(int(countTrailingZeros(words.x) as never)).toVar());
        words.x.assign(words.x.bitAnd(words.x.sub(uint(1))));
      });
    });
  }
}

registerLight(Lamps, LampsNode);
