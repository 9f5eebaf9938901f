// What stands on the headland.

import type { Document } from '@gltf-transform/core';
import { ConeGeometry, CylinderGeometry, IcosahedronGeometry } from 'three';
import { block, type Paint, Sculpture } from './solids.ts';

const BOARDS: Paint = { name: 'boards', color: 0xe8e2d2 };
const SHINGLES: Paint = { name: 'shingles', color: 0xb8483c };
const BARK: Paint = { name: 'bark', color: 0x5a4030 };
const NEEDLES: Paint = { name: 'needles', color: 0x2c6a48 };
const GRANITE: Paint = { name: 'granite', color: 0x8e8a84 };

/** As a kit has it: its hatch, vane and flue are nodes, each about its own pivot. It opens toward +Z. */
export function bothy(): Document {
  const model = new Sculpture();
  const walls = model.addNode('walls', [0, 0, 0]);
  model.addSolid(walls, BOARDS, [
    block([3.2, 2.4, 0.1], [0, 1.2, -1.55]),
    block([1.2, 0.3, 0.1], [0, 2.25, 1.55]),
    ...[-1, 1].flatMap((side) => [
      block([0.1, 2.4, 3], [1.55 * side, 1.2, 0]),
      block([1, 2.4, 0.1], [1.1 * side, 1.2, 1.55]),
    ]),
  ]);
  model.addSolid(walls, SHINGLES, [new ConeGeometry(2.7, 1.4, 4).rotateY(Math.PI / 4).translate(0, 3.1, 0)]);
  model.addSolid(model.addNode('hatch', [-0.6, 0, 1.55], walls), SHINGLES, [block([1.2, 2.1, 0.06], [0.6, 1.05, 0])]);
  model.addSolid(model.addNode('flue', [1, 3, -0.8], walls), GRANITE, [block([0.4, 1.2, 0.4], [0, 0.2, 0])]);
  const vane = [
    block([0.04, 0.6, 0.04], [0, 0.2, 0]),
    block([0.8, 0.05, 0.02], [0, 0.45, 0]),
    block([0.25, 0.25, 0.02], [0.35, 0.45, 0]),
  ];
  model.addSolid(model.addNode('vane', [0, 3.8, 0], walls), BARK, vane);
  return model.document;
}

/** Several things in one file, side by side. */
export function wilds(): Document {
  const model = new Sculpture();
  const spruce = model.addNode('spruce', [0, 0, 0]);
  model.addSolid(spruce, BARK, [new CylinderGeometry(0.12, 0.2, 1.6, 5).translate(0, 0.5, 0)]);
  const tiers = [0, 1, 2].map((tier) => new ConeGeometry(1.4 - 0.35 * tier, 2, 7).translate(0, 2 + 1.1 * tier, 0));
  model.addSolid(spruce, NEEDLES, tiers);
  model.addSolid(model.addNode('erratic', [4, 0, 0]), GRANITE, [new IcosahedronGeometry(0.7).scale(1.2, 0.7, 1)]);
  return model.document;
}
