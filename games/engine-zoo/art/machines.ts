// The models that move. They are animated by nodes, with no skin.

import type { Document, Node } from '@gltf-transform/core';
import { CylinderGeometry, SphereGeometry } from 'three';
import { block, type Paint, Sculpture, type Triple } from './solids.ts';

const SHELL: Paint = { name: 'shell', color: 0xf4f4f0 };
const RUBBER: Paint = { name: 'rubber', color: 0x2b3242 };
const SCREEN: Paint = { name: 'screen', color: 0x5ff0e0, glows: true };
const STAR: Paint = { name: 'star', color: 0xffc23d, glows: true };
const OCEAN: Paint = { name: 'ocean', color: 0x3f8fe0 };

/** One smooth loop out to each side. */
function swing([x, y, z]: Triple): Triple[] {
  return [0, 0.7, 1, 0.7, 0, -0.7, -1, -0.7, 0].map((share) => [x * share, y * share, z * share]);
}

function held(pose: Triple): Triple[] {
  return [pose, pose];
}

function circling(laps: number): Triple[] {
  return Array.from({ length: laps * 4 + 1 }, (_, quarter) => [0, quarter * 90, 0]);
}

function addHead(model: Sculpture, chassis: Node): Node {
  const head = model.addNode('turret', [0, 0.54, 0], chassis);
  model.addSolid(head, SHELL, [block([0.4, 0.3, 0.32], [0, 0.17, 0])]);
  model.addSolid(
    head,
    SCREEN,
    [-0.09, 0.09].map((x) => block([0.08, 0.1, 0.02], [x, 0.18, 0.165])),
  );
  const aerial = model.addNode('aerial', [0.12, 0.32, 0], head);
  model.addSolid(aerial, RUBBER, [block([0.02, 0.18, 0.02], [0, 0.09, 0]), block([0.06, 0.06, 0.06], [0, 0.2, 0])]);
  return head;
}

function addLimbs(model: Sculpture, chassis: Node, side: 'left' | 'right'): { arm: Node; leg: Node } {
  const outward = side === 'left' ? 1 : -1;
  const arm = model.addNode(`${side}-arm`, [0.29 * outward, 0.46, 0], chassis);
  model.addSolid(arm, RUBBER, [block([0.09, 0.42, 0.1], [0, -0.18, 0]), block([0.12, 0.1, 0.13], [0, -0.43, 0])]);
  model.addNode(`${side}-claw`, [0, -0.46, 0.06], arm);
  const leg = model.addNode(`${side}-leg`, [0.12 * outward, 0, 0], chassis);
  model.addSolid(leg, RUBBER, [block([0.13, 0.56, 0.14], [0, -0.28, 0]), block([0.17, 0.1, 0.27], [0, -0.59, 0.04])]);
  return { arm, leg };
}

/** It is 1.5 m tall, and faces +Z. */
export function robot(): Document {
  const model = new Sculpture();
  const chassis = model.addNode('chassis', [0, 0.64, 0]);
  model.addSolid(chassis, SHELL, [block([0.46, 0.52, 0.3], [0, 0.26, 0]), block([0.32, 0.3, 0.1], [0, 0.3, -0.2])]);
  const head = addHead(model, chassis);
  const left = addLimbs(model, chassis, 'left');
  const right = addLimbs(model, chassis, 'right');
  model.addClip('standby', 4, [
    [head, swing([0, 14, 0])],
    [left.arm, swing([3, 0, 0])],
  ]);
  model.addClip('march', 0.8, [
    [left.leg, swing([38, 0, 0])],
    [right.leg, swing([-38, 0, 0])],
    [left.arm, swing([-30, 0, 0])],
    [right.arm, swing([12, 0, 0])],
  ]);
  model.addClip('leap', 1, [
    [left.leg, held([-35, 0, 0])],
    [right.leg, held([25, 0, 0])],
    [left.arm, held([0, 0, 55])],
    [right.arm, held([0, 0, -35])],
  ]);
  model.addClip('perch', 1, [
    [left.leg, held([-80, 0, 0])],
    [right.leg, held([-80, 0, 0])],
  ]);
  model.addClip('hoist', 1, [
    [left.arm, held([-75, 0, 0])],
    [right.arm, held([-75, 0, 0])],
  ]);
  return model.document;
}

export function orrery(): Document {
  const model = new Sculpture();
  const stand = model.addNode('stand', [0, 0, 0]);
  model.addSolid(stand, RUBBER, [new CylinderGeometry(0.04, 0.3, 1.3, 8).translate(0, 0.65, 0)]);
  model.addSolid(stand, STAR, [new SphereGeometry(0.3, 10, 6).translate(0, 1.55, 0)]);
  const year = model.addNode('year', [0, 1.15, 0], stand);
  model.addSolid(year, RUBBER, [block([1, 0.03, 0.03], [0.5, 0, 0]), block([0.03, 0.3, 0.03], [1, 0.15, 0])]);
  const month = model.addNode('month', [1, 0.4, 0], year);
  model.addSolid(month, OCEAN, [new SphereGeometry(0.14, 8, 5)]);
  model.addSolid(month, SHELL, [new SphereGeometry(0.05, 6, 4).translate(0.3, 0, 0)]);
  model.addClip('orbit', 8, [
    [year, circling(1)],
    [month, circling(3)],
  ]);
  return model.document;
}

/** It is 1 m across, and opens toward +Y. */
export function dish(): Document {
  const model = new Sculpture();
  const node = model.addNode('dish', [0, 0, 0]);
  model.addSolid(node, SHELL, [new CylinderGeometry(0.5, 0.08, 0.22, 12).translate(0, 0.11, 0)]);
  model.addSolid(node, SCREEN, [new CylinderGeometry(0.02, 0.06, 0.35, 6).translate(0, 0.39, 0)]);
  return model.document;
}
