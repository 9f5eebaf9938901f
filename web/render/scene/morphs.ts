// Morph targets that clips move. They lie in a float texture, made only for a mesh that plays them.

import { If, int, ivec2, Loop, texture, vertexIndex } from 'three/tsl';
import { type BufferGeometry, DataTexture, FloatType, type Node, RGBAFormat } from 'three/webgpu';
import { morphTargetsOf } from './geometry.ts';

export class Morphs {
  private readonly offsets: DataTexture;
  private readonly vertices: number;
  private readonly targets: number;

  /** With `only`, it has just those targets, in that order. */
  constructor(geometry: BufferGeometry, only: number[] | null) {
    const { position: positions = [], normal: normals = [] } = morphTargetsOf(geometry);
    const [position = [], normal = []] = [positions, normals].map((all) => only?.map((index) => all[index]) ?? all);
    this.vertices = geometry.getAttribute('position').count;
    this.targets = Math.max(position.length, normal.length);
    const texels = Math.max(2 * this.targets * this.vertices, 1);
    const width = 2 ** Math.ceil(Math.log2(texels) / 2);
    const height = Math.ceil(texels / width);
    const floats = new Float32Array(4 * width * height);
    for (const [lane, targets] of [position, normal].entries()) {
      for (const [target, offsets] of targets.entries()) {
        for (let vertex = 0; offsets && vertex < this.vertices; vertex++) {
          const at = 4 * (2 * (target * this.vertices + vertex) + lane);
          for (let axis = 0; axis < 3; axis++) floats[at + axis] = offsets.getComponent(vertex, axis);
        }
      }
    }
    this.offsets = Object.assign(new DataTexture(floats, width, height, RGBAFormat, FloatType), { needsUpdate: true });
  }

  /** Adds to two variables of the function that is being built. `weightsAt` gives four targets' weights at a time. */
  apply(position: Node<'vec3'>, normal: Node<'vec3'>, weightsAt: (four: Node<'int'>) => Node<'vec4'>): void {
    const width = int(this.offsets.image.width);
    const at = (texel: Node<'int'>): Node<'vec3'> =>
      texture(this.offsets).load(ivec2(texel.mod(width), texel.div(width))).xyz;
    Loop(int(Math.ceil(this.targets / 4)), ({ i }) => {
      const weights = weightsAt(i).toVar();
      for (const [lane, name] of (['x', 'y', 'z', 'w'] as const).entries()) {
        const target = i.mul(4).add(lane);
        If(weights[name].notEqual(0).and(target.lessThan(this.targets)), () => {
          const texel = target.mul(this.vertices).add(int(vertexIndex)).mul(2).toVar();
          position.addAssign(at(texel).mul(weights[name]));
          normal.addAssign(at(texel.add(1)).mul(weights[name]));
        });
      }
    });
  }

  dispose(): void {
    this.offsets.dispose();
  }
}
