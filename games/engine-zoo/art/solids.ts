// Builds glTF documents out of three.js geometry, with one node for each rigid part.

import { type Accessor, Document, type GLTF, type Material, type Node, type TypedArray } from '@gltf-transform/core';
import { BoxGeometry, type BufferGeometry, Color, Euler, MathUtils, Quaternion } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

export type Triple = [number, number, number];

export interface Paint {
  readonly name: string;
  readonly color: number;
  readonly glows?: boolean;
}

export function block(size: Triple, center: Triple): BufferGeometry {
  return new BoxGeometry(...size).translate(...center);
}

/** Drops the last bits, which can differ between machines, and the sign of a zero. */
function steady(values: ArrayLike<number>): Float32Array<ArrayBuffer> {
  return Float32Array.from(values, (value) => Math.round(value * 1e5) / 1e5 + 0);
}

export class Sculpture {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly scene = this.document.createScene();
  private readonly materials = new Map<Paint, Material>();

  constructor() {
    this.document.getRoot().setDefaultScene(this.scene);
  }

  addNode(name: string, position: Triple, parent?: Node): Node {
    const node = this.document.createNode(name).setTranslation(position);
    (parent ?? this.scene).addChild(node);
    return node;
  }

  /** Without normals, glTF shades it flat. */
  addSolid(node: Node, paint: Paint, pieces: BufferGeometry[]): void {
    const welded = mergeVertices(mergeGeometries(pieces).deleteAttribute('normal').deleteAttribute('uv'));
    const primitive = this.document
      .createPrimitive()
      .setMaterial(this.materialOf(paint))
      .setIndices(this.accessor('SCALAR', Uint16Array.from(welded.getIndex()?.array ?? [])))
      .setAttribute('POSITION', this.accessor('VEC3', steady(welded.getAttribute('position').array)));
    node.setMesh((node.getMesh() ?? this.document.createMesh()).addPrimitive(primitive));
  }

  /** Each node turns through its poses, which are in degrees and evenly spaced in time. */
  addClip(name: string, seconds: number, turns: [Node, Triple[]][]): void {
    const clip = this.document.createAnimation(name);
    for (const [node, poses] of turns) {
      const times = poses.map((_, index) => (seconds * index) / (poses.length - 1));
      const rotations = poses.flatMap(([x, y, z]) => {
        const radians = new Euler(MathUtils.degToRad(x), MathUtils.degToRad(y), MathUtils.degToRad(z));
        return new Quaternion().setFromEuler(radians).toArray();
      });
      const sampler = this.document
        .createAnimationSampler()
        .setInput(this.accessor('SCALAR', steady(times)))
        .setOutput(this.accessor('VEC4', steady(rotations)));
      const channel = this.document.createAnimationChannel().setTargetNode(node).setTargetPath('rotation');
      clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }

  private accessor(type: GLTF.AccessorType, values: TypedArray): Accessor {
    return this.document.createAccessor().setType(type).setArray(values).setBuffer(this.buffer);
  }

  private materialOf(paint: Paint): Material {
    const [r = 0, g = 0, b = 0] = steady(new Color(paint.color).toArray());
    const material = this.materials.get(paint) ?? this.document.createMaterial(paint.name);
    this.materials.set(paint, material);
    return material
      .setBaseColorFactor([r, g, b, 1])
      .setEmissiveFactor(paint.glows ? [r, g, b] : [0, 0, 0])
      .setMetallicFactor(0)
      .setRoughnessFactor(0.6);
  }
}
