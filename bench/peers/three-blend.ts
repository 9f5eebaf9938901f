// Usage: three-blend.ts JOINTS ACTORS FRAMES. The crowd of programs/blend_crowd.cpp, with a mixer and a skeleton for each
// actor, as three.js's skinning examples have.

import {
  AnimationClip,
  AnimationMixer,
  Bone,
  Group,
  Matrix4,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  Vector3,
} from 'three';

export interface BlendReport {
  /** Of CPU, for one actor in one frame, after as many frames again to warm up. */
  microseconds: number;
  /** The top of the last column in the last frame, by which the programs are seen to do the same work. */
  tip: number[];
}

const HEIGHT = 1.5;
const KEYS = 31;
const STAGGER_SECONDS = 0.618;

const [joints = 0, actors = 0, frames = 0] = process.argv.slice(2).map(Number);
const boneLength = HEIGHT / joints;

function swingClip(axis: Vector3): AnimationClip {
  const times = Array.from({ length: KEYS }, (_, key) => key / (KEYS - 1));
  const angles = times.map((time) => (boneLength / 2) * Math.sin(2 * Math.PI * time));
  const values = angles.flatMap((angle) => new Quaternion().setFromAxisAngle(axis, angle).toArray());
  const track = (joint: number) => new QuaternionKeyframeTrack(`j${joint}.quaternion`, times, values);
  return new AnimationClip(
    '',
    1,
    Array.from({ length: joints }, (_, joint) => track(joint)),
  );
}

const walk = swingClip(new Vector3(1, 0, 0));
const fall = swingClip(new Vector3(0, 0, 1));

class Actor {
  readonly skeleton: Skeleton;
  readonly #root = new Group();
  readonly #mixer = new AnimationMixer(this.#root);

  constructor(index: number) {
    const bones = Array.from({ length: joints }, (_, joint) => Object.assign(new Bone(), { name: `j${joint}` }));
    for (const [joint, bone] of bones.entries()) {
      bone.position.y = joint === 0 ? 0 : boneLength;
      (bones[joint - 1] ?? this.#root).add(bone);
    }
    this.#root.updateMatrixWorld();
    this.skeleton = new Skeleton(bones);
    this.#mixer.clipAction(walk).setEffectiveWeight(0.5).play();
    this.#mixer.clipAction(fall).setEffectiveWeight(0.5).setEffectiveTimeScale(2).play();
    this.#mixer.update(index * STAGGER_SECONDS);
  }

  advance(seconds: number): void {
    this.#mixer.update(seconds);
    this.#root.updateMatrixWorld();
    this.skeleton.update();
  }
}

const crowd = Array.from({ length: actors }, (_, index) => new Actor(index));

function play(): void {
  for (let frame = 0; frame < frames; frame++) for (const actor of crowd) actor.advance(1 / 60);
}

play();
const warm = process.cpuUsage();
play();
const { user, system } = process.cpuUsage(warm);
const top = new Matrix4().fromArray(crowd.at(-1)?.skeleton.boneMatrices ?? [], 16 * (joints - 1));
const report: BlendReport = {
  microseconds: (user + system) / (frames * actors),
  tip: new Vector3(0, HEIGHT, 0).applyMatrix4(top).toArray(),
};
console.log(JSON.stringify(report));
