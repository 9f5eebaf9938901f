// A .vrma on a VRM, as the engine and as three-vrm pose it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { type VRM, VRMLoaderPlugin } from '@pixiv/three-vrm';
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { AnimationMixer, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { ROOT } from './worlds.ts';

const SAMPLES = `${ROOT}../shared/art/vrm/`;
const AVATARS = [
  `${SAMPLES}Crimsom-vrm0.vrm`,
  `${SAMPLES}debug_robot-vrm1.vrm`,
  `${ROOT}games/darkwind/models/fox.vrm`,
];
const CLIPS = [`${SAMPLES}test.vrma`, `${SAMPLES}hips_spine_twisting.vrma`];
const skip = !existsSync(SAMPLES) && `no samples: ${SAMPLES} is absent`;

function load(file: string) {
  return new GLTFLoader()
    .register(() => ({ name: 'no images', loadTexture: async () => new Texture() }))
    .register((parser) => new VRMLoaderPlugin(parser))
    .register((parser) => new VRMAnimationLoaderPlugin(parser))
    .parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
}

for (const avatar of AVATARS) {
  test(`${avatar.split('/').at(-1)} is posed within a centimetre of three-vrm's pose`, { skip }, async (context) => {
    // three-vrm warns of what these files lack, on each load.
    context.mock.method(console, 'warn', () => {});
    let [worst, moved] = [0, 0];
    for (const file of CLIPS) {
      const vrm: VRM = (await load(avatar)).userData.vrm;
      const clip = createVRMAnimationClip((await load(file)).userData.vrmAnimations[0], vrm);
      const mixer = new AnimationMixer(vrm.scene);
      mixer.clipAction(clip).play();
      const rest = new Map<string, Vector3>();
      for (const at of [0, 0.13, 0.3, 0.47, 0.71, 0.9]) {
        const words = ['inspect', avatar, '--json', '--clips-from', file, '--clip', '0', '--at', `${at}`];
        const ours = JSON.parse(execFileSync(`${ROOT}build/bin/darkwind`, words, { encoding: 'utf8' }));
        mixer.setTime(at * clip.duration);
        vrm.humanoid.update();
        for (const [bone, node] of Object.entries<string>(ours.bones)) {
          const theirs = vrm.humanoid.getRawBoneNode(bone as 'hips')?.getWorldPosition(new Vector3());
          if (!ours.joints[node]) continue;
          assert.ok(theirs, bone);
          worst = Math.max(worst, theirs.distanceTo(new Vector3(...ours.joints[node])));
          if (at === 0) rest.set(bone, theirs);
          moved = Math.max(moved, rest.get(bone)?.distanceTo(theirs) ?? 0);
        }
      }
    }
    context.diagnostic(`${(1000 * worst).toFixed(2)} mm apart, of ${(1000 * moved).toFixed(0)} mm moved`);
    assert.ok(moved > 0.3 && worst < 0.01, `${worst} m apart, of ${moved} m moved`);
  });
}
