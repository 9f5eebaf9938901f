// Draws the frame's particles, each as a square that faces the camera. The engine has moved and coloured them.

import {
  attribute,
  cameraProjectionMatrix,
  cameraViewMatrix,
  Fn,
  float,
  mix,
  positionGeometry,
  texture,
  varying,
  vec2,
  vec4,
} from 'three/tsl';
import {
  CustomBlending,
  DoubleSide,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type Node,
  NodeMaterial,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  type Texture,
} from 'three/webgpu';
import type { Holdings } from '../device/pool.ts';

export const PARTICLE_FLOATS = 16;
/** As in the engine. */
const CAPACITY = 4096;
/** Of the distance. A particle is never thinner than about a pixel; it grows fainter instead. */
const LEAST_SIZE = 0.0022;
/** After water and glass. */
const RENDER_ORDER = 2;

const COLUMNS = ['place', 'motion', 'light', 'form'] as const;
const column = (name: (typeof COLUMNS)[number]): Node<'vec4'> => attribute<'vec4'>(name, 'vec4');

const middle = cameraViewMatrix.mul(vec4(column('place').xyz, 1)).xyz;
const shownSize = column('place').w.max(middle.length().mul(LEAST_SIZE));
const faintness = varying(column('place').w.div(shownSize));
const corner = varying(positionGeometry.xy);

const vertexNode = Fn(() => {
  const stretch = cameraViewMatrix.mul(vec4(column('motion').xyz, 0)).xyz;
  // As it looks from the camera, and not as it lies in the picture's plane.
  const seen = stretch.xy.sub(middle.xy.mul(stretch.z.div(middle.z))).toVar();
  const length = seen.length().toVar();
  const turn = column('motion').w;
  const up = length.greaterThan(1e-4).select(seen.div(length), vec2(turn.sin(), turn.cos()));
  const offset = vec2(up.y, up.x.negate())
    .mul(positionGeometry.x.mul(shownSize))
    .add(up.mul(positionGeometry.y.mul(shownSize.add(length))));
  // Nearer by half its size, so that the ground cuts less of it off.
  const forward = float(1).sub(shownSize.mul(0.5).div(middle.length()).min(0.5));
  return cameraProjectionMatrix.mul(vec4(vec4(offset, 0, 0).xyz.add(middle).mul(forward), 1));
})();

/** Soft, and the more ragged, the more it is torn by waves that drift as it ages. */
const spot = Fn(() => {
  const { x: raggedness, y: seed, z: age } = column('form');
  const at = corner.mul(2).toVar();
  const bent = at
    .add(
      at.yx
        .mul(3.1)
        .add(vec2(seed.mul(5), seed.mul(9)))
        .add(age.mul(3))
        .sin()
        .mul(0.35),
    )
    .toVar();
  const waves = bent.x
    .mul(4.3)
    .add(seed.mul(3))
    .sin()
    .mul(bent.y.mul(3.7).add(seed.mul(7)).add(age.mul(2)).sin());
  const round = at.length().oneMinus().max(0);
  return round.mul(mix(1, waves.mul(0.45).add(0.75), raggedness)).smoothstep(0, 0.8);
})();

export class ParticleMesh extends Mesh<InstancedBufferGeometry, NodeMaterial> {
  private readonly particles = new InstancedInterleavedBuffer(
    new Float32Array(CAPACITY * PARTICLE_FLOATS),
    PARTICLE_FLOATS,
  );

  /** Without a sprite, each is a soft spot. */
  constructor(sprite: Texture | null, holdings: Holdings) {
    super(holdings.own(new InstancedBufferGeometry()), holdings.own(new NodeMaterial()));
    const square = new PlaneGeometry();
    this.geometry.setIndex(square.index).setAttribute('position', square.getAttribute('position'));
    for (const [index, name] of COLUMNS.entries())
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.particles, 4, 4 * index));
    this.geometry.instanceCount = 1;

    const drawn = sprite ? texture(sprite, vec2(corner.x.add(0.5), corner.y.negate().add(0.5))) : null;
    const shape = drawn ? vec4(drawn.rgb, 1).mul(drawn.a) : spot;
    Object.assign(this.material, {
      vertexNode,
      fragmentNode: column('light').mul(shape).mul(faintness),
      transparent: true,
      depthWrite: false,
      fog: false,
      side: DoubleSide,
      forceSinglePass: true,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
    });
    Object.assign(this, { frustumCulled: false, renderOrder: RENDER_ORDER });
  }

  show(floats: Float32Array): void {
    this.geometry.instanceCount = floats.length / PARTICLE_FLOATS;
    this.visible = floats.length > 0;
    if (!this.visible) return;
    this.particles.array.set(floats);
    this.particles.clearUpdateRanges();
    this.particles.addUpdateRange(0, floats.length);
    this.particles.needsUpdate = true;
  }
}
