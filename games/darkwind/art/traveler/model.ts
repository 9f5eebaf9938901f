// Puts the skeleton, the skin and the clips together as one glTF document.

import { Document, type Node } from '@gltf-transform/core';
import { Quaternion } from 'three';
import { createAccessor, createMesh, type Layer, snapped } from '../glb.ts';
import { addMorph } from '../morphs.ts';
import { addSprings, createRig } from '../rig.ts';
import { times } from '../shapes.ts';
import { body } from './body.ts';
import { CLIPS, type Clip } from './clips.ts';
import { coat, trimmings } from './cloak.ts';
import { face, gape, mouth } from './face.ts';
import { type Pose, solvePose } from './pose.ts';
import { BONES, JOINTS, type Joint, parentOf } from './skeleton.ts';

const KEY_STEPS = 4096;

type Nodes = Record<Joint, Node>;

function rotationOf(pose: Pose, joint: Joint | undefined): Quaternion {
  return joint ? (pose.rotations[joint] ?? rotationOf(pose, parentOf(joint))) : new Quaternion();
}

function localRotation(pose: Pose, joint: Joint): Quaternion {
  return rotationOf(pose, parentOf(joint)).clone().invert().multiply(rotationOf(pose, joint));
}

function addClip(document: Document, nodes: Nodes, { name, seconds, steps, at }: Clip): void {
  const animation = document.createAnimation(name);
  const phases = times(steps + 1, (step) => step / steps);
  const poses = phases.map((phase) => solvePose(at(phase)));
  const input = createAccessor(document, 'SCALAR', new Float32Array(phases.map((phase) => phase * seconds)));
  const animate = (joint: Joint, path: 'translation' | 'rotation', read: (pose: Pose) => number[]): void => {
    const values = new Float32Array(snapped(poses.flatMap(read), KEY_STEPS));
    const output = createAccessor(document, path === 'rotation' ? 'VEC4' : 'VEC3', values);
    const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
    const channel = document.createAnimationChannel().setTargetNode(nodes[joint]).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
  };
  animate('hips', 'translation', (pose) => pose.hips.toArray());
  for (const joint of JOINTS.filter((each) => poses[0]?.rotations[each]))
    animate(joint, 'rotation', (pose) => localRotation(pose, joint).toArray());
}

export function cloaked(): Layer[] {
  return [
    { material: 'coat', pieces: coat() },
    { material: 'paint', pieces: [...trimmings(), ...face(), ...body()] },
  ];
}

/** A humanoid, so it can do without clips. */
export function dressed(layers: Layer[], clips: readonly Clip[] = []): Document {
  const document = new Document();
  const { nodes, skin } = createRig<Joint>(document, BONES);
  const figure = document.createNode('traveler').setMesh(createMesh(document, layers)).setSkin(skin);
  // A mesh of its own, so that only its few vertices have a morph target.
  const shut = createMesh(document, [{ material: 'lips', pieces: mouth() }]);
  const lips = document
    .createNode('lips')
    .setMesh(addMorph(document, shut, 'mouthOpen', gape))
    .setSkin(skin);
  document.getRoot().getDefaultScene()?.addChild(figure).addChild(lips);
  const joints = [nodes.cloak, nodes.cloak_hem, nodes.cloak_tip];
  addSprings(document, [{ joints, stiffness: 1.2, dragForce: 0.25, gravityPower: 0.3 }], nodes.hips, 0.15);
  for (const clip of clips) addClip(document, nodes, clip);
  return document;
}

export const traveler = (): Document => dressed(cloaked(), CLIPS);
