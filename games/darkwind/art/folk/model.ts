// Turns a figure into a glTF document whose limbs are rigid nodes, with the clips `idle` and `walk`.

import { Document } from '@gltf-transform/core';
import { createAccessor, createMesh, snapped } from '../glb.ts';
import { type Triple, TURN, times, turned } from '../shapes.ts';
import { type Figure, LIMBS, type Limb } from './figures.ts';

const KEYS = 9;
const KEY_STEPS = 4096;

/** How far each limb rocks to either side in one loop, in degrees. */
const CLIPS: Record<string, { seconds: number; sway: Partial<Record<Limb, Triple>> }> = {
  idle: { seconds: 5, sway: { body: [1.5, 0, 0], head: [2, 14, 0], arm_left: [4, 0, 2] } },
  walk: {
    seconds: 1.2,
    sway: {
      body: [0, 5, 2],
      head: [0, -3, 2],
      arm_left: [-20, 0, 0],
      arm_right: [9, 0, 0],
      leg_left: [23, 0, 0],
      leg_right: [-23, 0, 0],
    },
  },
};

export function folkModel(figure: Figure): Document {
  const document = new Document();
  const scene = document.createScene();
  const clips = Object.entries(CLIPS).map(([name, { seconds, sway }]) => ({
    sway,
    animation: document.createAnimation(name),
    input: createAccessor(document, 'SCALAR', new Float32Array(times(KEYS, (key) => (seconds * key) / (KEYS - 1)))),
  }));
  for (const limb of LIMBS) {
    const { pivot, shape } = figure[limb];
    const mesh = createMesh(document, [{ material: 'paint', pieces: [{ shape }] }]);
    const node = document
      .createNode(limb)
      .setTranslation([...pivot])
      .setMesh(mesh);
    scene.addChild(node);
    for (const { sway, animation, input } of clips) {
      const angles = sway[limb];
      if (!angles) continue;
      const output = createAccessor(document, 'VEC4', rocking(angles));
      const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath('rotation');
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }
  document.getRoot().setDefaultScene(scene);
  return document;
}

function rocking([x, y, z]: Triple): Float32Array<ArrayBuffer> {
  const rotations = times(KEYS, (key) => {
    const share = Math.sin((TURN * key) / (KEYS - 1));
    return snapped(turned(x * share, y * share, z * share).toArray(), KEY_STEPS);
  });
  return new Float32Array(rotations.flat());
}
