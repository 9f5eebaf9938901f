// Skeletons in glTF, and what VRM adds to them.

import { type Document, Extension, type Node, NodeIO, type Skin, type WriterContext } from '@gltf-transform/core';
import { Matrix4, Vector3 } from 'three';
import { createAccessor, rounded } from './glb.ts';
import type { Triple } from './shapes.ts';

/** Each joint's place in the model, and its parent, which comes before it. No joint is turned at rest. */
export type Bones<Joint extends string> = Record<Joint, readonly [at: Triple, parent?: Joint]>;

export interface Rig<Joint extends string> {
  nodes: Record<Joint, Node>;
  skin: Skin;
}

/** Its root goes into the document's new scene. */
export function createRig<Joint extends string>(document: Document, bones: Bones<Joint>): Rig<Joint> {
  const [nodes, skin, scene] = [{} as Record<Joint, Node>, document.createSkin(), document.createScene()];
  const inverseBinds: number[] = [];
  for (const joint of Object.keys(bones) as Joint[]) {
    const [at, parent] = bones[joint];
    const offset = new Vector3(...at).sub(new Vector3(...(parent ? bones[parent][0] : [])));
    nodes[joint] = document.createNode(joint).setTranslation([rounded(offset.x), rounded(offset.y), rounded(offset.z)]);
    (parent ? nodes[parent] : scene).addChild(nodes[joint]);
    skin.addJoint(nodes[joint]);
    inverseBinds.push(...new Matrix4().makeTranslation(new Vector3(...at).negate()).elements);
  }
  document.getRoot().setDefaultScene(scene);
  return { nodes, skin: skin.setInverseBindMatrices(createAccessor(document, 'MAT4', new Float32Array(inverseBinds))) };
}

/** glTF-Transform has none of these, so each is written as plain JSON. */
abstract class PlainExtension extends Extension {
  fill: (context: WriterContext) => void = () => {};

  override read(): this {
    return this;
  }

  override write(context: WriterContext): this {
    this.fill(context);
    return this;
  }
}

function named(name: string): typeof PlainExtension & (new (document: Document) => PlainExtension) {
  return class extends PlainExtension {
    static override EXTENSION_NAME = name;
    override readonly extensionName = name;
  };
}

const EXTENSIONS = {
  VRMC_vrm: named('VRMC_vrm'),
  VRMC_springBone: named('VRMC_springBone'),
  VRMC_materials_mtoon: named('VRMC_materials_mtoon'),
};

type IndexOf = (node: Node) => number | undefined;

export function extend(
  document: Document,
  name: 'VRMC_vrm' | 'VRMC_springBone',
  make: (index: IndexOf) => object,
): void {
  document.createExtension(EXTENSIONS[name]).fill = ({ jsonDoc: { json }, nodeIndexMap }) => {
    json.extensions = { ...json.extensions, [name]: { specVersion: '1.0', ...make((node) => nodeIndexMap.get(node)) } };
  };
}

/** Gives every material MToon's settings. */
export function shadeAsToon(document: Document, settings: (name: string, color: number[]) => object): void {
  document.createExtension(EXTENSIONS.VRMC_materials_mtoon).fill = ({ jsonDoc: { json } }) => {
    for (const material of json.materials ?? []) {
      const own = settings(material.name ?? '', material.pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1]);
      material.extensions = { VRMC_materials_mtoon: { specVersion: '1.0', ...own } };
    }
  };
}

/** Joints that swing, from the first to the last, which only marks the end. The numbers are VRM's. */
export interface Chain {
  joints: Node[];
  stiffness: number;
  dragForce: number;
  gravityPower: number;
}

/** They are kept out of an upright capsule at the origin of `body`. */
export function addSprings(document: Document, chains: Chain[], body: Node, radius: number): void {
  extend(document, 'VRMC_springBone', (index) => ({
    colliders: [{ node: index(body), shape: { capsule: { offset: [0, 0.1, 0], tail: [0, -0.45, 0], radius } } }],
    colliderGroups: [{ colliders: [0] }],
    springs: chains.map(({ joints, ...numbers }) => ({
      joints: joints.map((joint) => ({ node: index(joint), hitRadius: 0.02, ...numbers })),
      colliderGroups: [0],
    })),
  }));
}

export function writeGlb(document: Document): Promise<Uint8Array> {
  return new NodeIO().registerExtensions(Object.values(EXTENSIONS)).writeBinary(document);
}
