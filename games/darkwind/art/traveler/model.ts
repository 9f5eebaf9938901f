// Puts the skeleton, the skin and the clips together as one glTF document.

import { Document, type Node, type Skin } from '@gltf-transform/core';
import { Matrix4, type Quaternion } from 'three';
import { createAccessor, createMesh, snapped } from '../glb.ts';
import { times } from '../shapes.ts';
import { body } from './body.ts';
import { CLIPS, type Clip } from './clips.ts';
import { coat, trimmings } from './cloak.ts';
import { face } from './face.ts';
import { type Pose, solvePose } from './pose.ts';
import { JOINTS, type Joint, offsetFromParent, PARENTS, restPosition } from './skeleton.ts';

const KEY_STEPS = 4096;

type Nodes = Record<Joint, Node>;

function createJoints(document: Document): Nodes {
  const nodes = {} as Nodes;
  for (const joint of JOINTS) {
    nodes[joint] = document.createNode(joint).setTranslation(offsetFromParent(joint).toArray());
    const parent = PARENTS[joint];
    if (parent) nodes[parent].addChild(nodes[joint]);
  }
  return nodes;
}

function createSkin(document: Document, nodes: Nodes): Skin {
  const inverseBinds = JOINTS.flatMap((joint) => new Matrix4().makeTranslation(restPosition(joint).negate()).elements);
  const skin = document.createSkin().setSkeleton(nodes.hips);
  for (const joint of JOINTS) skin.addJoint(nodes[joint]);
  return skin.setInverseBindMatrices(createAccessor(document, 'MAT4', new Float32Array(inverseBinds)));
}

function localRotation({ rotations }: Pose, joint: Joint): Quaternion {
  const parent = PARENTS[joint];
  return parent ? rotations[parent].clone().invert().multiply(rotations[joint]) : rotations[joint];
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
  for (const joint of JOINTS) animate(joint, 'rotation', (pose) => localRotation(pose, joint).toArray());
}

export function traveler(): Document {
  const document = new Document();
  const nodes = createJoints(document);
  const mesh = createMesh(document, [
    { material: 'coat', pieces: coat() },
    { material: 'paint', pieces: [...trimmings(), ...face(), ...body()] },
  ]);
  const figure = document.createNode('traveler').setMesh(mesh).setSkin(createSkin(document, nodes));
  document.getRoot().setDefaultScene(document.createScene().addChild(nodes.hips).addChild(figure));
  for (const clip of CLIPS) addClip(document, nodes, clip);
  return document;
}
