// Turns shapes into glTF documents: still ones, and puppets whose rigid limbs play the clips `idle` and `walk`.

import { Document, type Mesh } from '@gltf-transform/core';
import { createAccessor, createMesh, type Layer, snapped } from '../../darkwind/art/glb.ts';
import { type Shape, type Triple, TURN, times, turned } from '../../darkwind/art/shapes.ts';
import { SHINES } from './palette.ts';

const KEYS = 9;
const KEY_STEPS = 4096;
const SECONDS = { idle: 1.6, walk: 0.8 };

/** How far a limb goes to either side in one loop: in degrees, in metres, and as a share of its height. */
export interface Motion {
  readonly rock?: Triple;
  readonly bob?: number;
  readonly squash?: number;
  /** Swings in one loop: 1 or 2. */
  readonly beats?: number;
}

export interface Limb {
  readonly pivot: Triple;
  /** About the pivot. */
  readonly shape: Shape;
  readonly idle?: Motion;
  readonly walk?: Motion;
}

/** It stands on the origin and faces +Z. */
export type Puppet = Record<string, Limb>;

function meshOf(document: Document, shape: Shape): Mesh {
  const shining: number[] = Object.values(SHINES);
  const glows = Object.entries(SHINES).map(([material, emissive]): Layer => {
    const faces = shape.filter(({ color }) => color === emissive).map((face) => ({ ...face, color: 0 }));
    return { material, emissive, pieces: [{ shape: faces }] };
  });
  const paint = { material: 'paint', pieces: [{ shape: shape.filter(({ color }) => !shining.includes(color)) }] };
  return createMesh(
    document,
    [paint, ...glows].filter(({ pieces }) => pieces[0]?.shape.length),
  );
}

export function stillModel(shapes: readonly Shape[]): Document {
  const document = new Document();
  const node = document.createNode('model').setMesh(meshOf(document, shapes.flat()));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return document;
}

type Track = [path: 'rotation' | 'translation' | 'scale', keys: number[]];

function tracksOf([x, y, z]: Triple, { rock, bob, squash, beats = 1 }: Motion): Track[] {
  const shares = times(KEYS, (key) => Math.sin((TURN * beats * key) / (KEYS - 1)));
  const tracks: Track[] = [];
  if (rock) tracks.push(['rotation', shares.flatMap((s) => turned(rock[0] * s, rock[1] * s, rock[2] * s).toArray())]);
  if (bob) tracks.push(['translation', shares.flatMap((s) => [x, y + bob * s, z])]);
  if (squash)
    tracks.push(['scale', shares.flatMap((s) => [1 - squash * s * 0.6, 1 + squash * s, 1 - squash * s * 0.6])]);
  return tracks;
}

export function puppetModel(puppet: Puppet): Document {
  const document = new Document();
  const scene = document.createScene();
  const limbs = Object.entries(puppet).map(([name, limb]) => {
    const node = document.createNode(name).setMesh(meshOf(document, limb.shape));
    scene.addChild(node.setTranslation([...limb.pivot]));
    return { limb, node };
  });
  for (const clip of ['idle', 'walk'] as const) {
    const animation = document.createAnimation(clip);
    const moments = times(KEYS, (key) => (SECONDS[clip] * key) / (KEYS - 1));
    const input = createAccessor(document, 'SCALAR', new Float32Array(moments));
    for (const { limb, node } of limbs) {
      for (const [path, keys] of tracksOf(limb.pivot, limb[clip] ?? {})) {
        const values = new Float32Array(snapped(keys, KEY_STEPS));
        const output = createAccessor(document, path === 'rotation' ? 'VEC4' : 'VEC3', values);
        const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
        const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
        animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
      }
    }
  }
  document.getRoot().setDefaultScene(scene);
  return document;
}
