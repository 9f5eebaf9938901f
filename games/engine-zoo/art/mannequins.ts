// Wooden humanoids, whose limbs are rigid nodes. Each stands in a T-pose, and faces +Z.

import type { Document, Node } from '@gltf-transform/core';
import { SphereGeometry } from 'three';
import { block, type Paint, Sculpture, type Triple } from './solids.ts';

const WOOD: Paint = { name: 'wood', color: 0xe2bd8a };
const SMOCK: Paint = { name: 'smock', color: 0xf4f4f0 };

interface Mannequin {
  model: Sculpture;
  nodes: Record<string, Node>;
}

/** `limb` is the length of a thigh or a shin, in metres. The name of its neck tells nothing, so a world must name it. */
function carve(limb: number, head: number): Mannequin {
  const model = new Sculpture();
  const nodes: Record<string, Node> = {};
  const add = (name: string, parent: string, at: Triple, size: Triple, center: Triple, paint = WOOD): Node => {
    const node = model.addNode(name, at, nodes[parent]);
    model.addSolid(node, paint, [block(size, center)]);
    nodes[name] = node;
    return node;
  };
  add('pelvis', '', [0, 2 * limb + 0.12, 0], [0.28, 0.14, 0.17], [0, 0, 0]);
  add('spine', 'pelvis', [0, 0.08, 0], [0.33, limb, 0.19], [0, limb / 2, 0], SMOCK);
  add('collar', 'spine', [0, limb, 0], [0.08, 0.1, 0.08], [0, 0.04, 0]);
  const skull = add('head', 'collar', [0, 0.07, 0], [0.04, 0.05, 0.06], [0, head, head]);
  model.addSolid(skull, WOOD, [new SphereGeometry(head, 10, 7).translate(0, head, 0)]);
  const bone = 0.7 * limb;
  for (const [side, out] of [['L', 1] as const, ['R', -1] as const]) {
    add(`thigh.${side}`, 'pelvis', [0.085 * out, -0.05, 0], [0.12, limb, 0.13], [0, -limb / 2, 0]);
    add(`shin.${side}`, `thigh.${side}`, [0, -limb, 0], [0.095, limb, 0.1], [0, -limb / 2, 0]);
    add(`foot.${side}`, `shin.${side}`, [0, -limb, 0], [0.1, 0.07, 0.23], [0, -0.035, 0.05]);
    add(`upper_arm.${side}`, 'spine', [0.2 * out, limb - 0.05, 0], [bone, 0.09, 0.09], [(out * bone) / 2, 0, 0], SMOCK);
    add(`forearm.${side}`, `upper_arm.${side}`, [out * bone, 0, 0], [bone, 0.07, 0.07], [(out * bone) / 2, 0, 0]);
    add(`hand.${side}`, `forearm.${side}`, [out * bone, 0, 0], [0.1, 0.04, 0.09], [out * 0.05, 0, 0]);
  }
  return { model, nodes };
}

/** It is 1.6 m tall, and has the clips `stretch` and `salute`. */
export function mannequin(): Document {
  const { model, nodes } = carve(0.39, 0.11);
  const turns = (poses: Record<string, Triple[]>): [Node, Triple[]][] =>
    Object.entries(poses).map(([name, each]) => [nodes[name] as Node, each]);
  const about = (axis: 0 | 1 | 2, ...degrees: number[]): Triple[] =>
    degrees.map((angle) => [0, 0, 0].with(axis, angle) as Triple);
  model.addClip(
    'stretch',
    5,
    turns({
      spine: about(2, 0, 18, 0, -18, 0),
      'upper_arm.L': about(2, -78, 70, -78, -70, -78),
      'upper_arm.R': about(2, 78, 70, 78, -70, 78),
    }),
  );
  model.addClip(
    'salute',
    1.5,
    turns({
      'upper_arm.L': about(2, -78, -78),
      'upper_arm.R': about(2, 78, -15, -15, -15, 78),
      'forearm.R': about(2, 0, -130, -130, -130, 0),
    }),
  );
  return model.document;
}

/** It is 1.3 m tall, with a large head, and has no clips. */
export function doll(): Document {
  return carve(0.25, 0.17).model.document;
}
