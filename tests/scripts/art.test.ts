import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { NodeIO } from '@gltf-transform/core';
import { AnimationClip, AnimationMixer, Box3, type Object3D, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { buildModels, MODELS_FOLDER } from '../../games/darkwind/art/models.ts';
import { times } from '../../games/darkwind/art/shapes.ts';
import { STRIDE } from '../../games/darkwind/art/traveler/clips.ts';
import { HEEL_Z, restPosition, TOE_Z } from '../../games/darkwind/art/traveler/skeleton.ts';

/** The entry place's share of a first visit's 1.5 MB. The server sends a cooked form of each model too. */
const MAX_ENTRY_GZIP_BYTES = 170_000;

const worldText = await readFile(new URL('../world.json', MODELS_FOLDER), 'utf8');
const travelerBytes = new Uint8Array(await readFile(new URL('traveler.glb', MODELS_FOLDER)));
const traveler = (await new NodeIO().readBinary(travelerBytes)).getRoot();

/** The traveler as three.js poses it, at a fraction of a clip. */
async function loadPoser(clipName: string): Promise<(phase: number) => Object3D> {
  const { scene, animations } = await new GLTFLoader().parseAsync(travelerBytes.buffer, '');
  const clip = AnimationClip.findByName(animations, clipName);
  assert.ok(clip);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(clip).play();
  return (phase) => {
    mixer.setTime(phase * clip.duration);
    scene.updateMatrixWorld();
    return scene;
  };
}

test('the script reproduces the committed models', async () => {
  const built = await buildModels();
  assert.deepEqual((await readdir(MODELS_FOLDER)).sort(), [...built.keys()].sort());
  for (const [file, bytes] of built) {
    const committed = await readFile(new URL(file, MODELS_FOLDER));
    assert.ok(committed.equals(bytes), `${file} is stale; run games/darkwind/art/build.ts`);
  }
});

test('what a first visit needs is a small download', async () => {
  const world = JSON.parse(worldText);
  const needed = JSON.stringify([world.traveler, world.places.find(({ id }: { id: string }) => id === world.entry)]);
  let total = gzipSync(needed).length;
  for (const { id, file } of world.models) {
    if (needed.includes(`"model":"${id}"`))
      total += gzipSync(await readFile(new URL(`../${file}`, MODELS_FOLDER))).length;
  }
  assert.ok(total < MAX_ENTRY_GZIP_BYTES, `${total} bytes`);
});

test('the traveler has 18 joints and three clips', () => {
  assert.deepEqual(
    traveler.listSkins().map((skin) => skin.listJoints().length),
    [18],
  );
  assert.deepEqual(
    traveler.listAnimations().map((clip) => clip.getName()),
    ['idle', 'walk', 'airborne'],
  );
});

test('every clip ends in the pose that it starts in', () => {
  for (const clip of traveler.listAnimations()) {
    for (const channel of clip.listChannels()) {
      const keys = channel.getSampler()?.getOutput();
      assert.ok(keys);
      const where = `${clip.getName()}: ${channel.getTargetNode()?.getName()}`;
      assert.deepEqual(keys.getElement(keys.getCount() - 1, []), keys.getElement(0, []), where);
    }
  }
});

test('the idle traveler stands on the origin and is about 1.55 m tall', async () => {
  const { min, max } = new Box3().setFromObject((await loadPoser('idle'))(0), true);
  assert.ok(Math.abs(min.y) < 0.005, `soles at ${min.y}`);
  assert.ok(Math.abs(max.y - 1.55) < 0.05, `top at ${max.y}`);
});

test("at its walk's stride, a heel or toe on the ground slides less than a centimetre", async () => {
  const stride = STRIDE;
  const pose = await loadPoser('walk');
  const samples = 80;
  for (const name of ['foot_left', 'foot_right'] as const) {
    for (const z of [HEEL_Z, TOE_Z]) {
      const contacts = times(samples, (sample) => {
        const foot = pose(sample / samples).getObjectByName(name);
        assert.ok(foot);
        const point = foot.localToWorld(new Vector3(0, -restPosition(name).y, z));
        return point.setZ(point.z + (stride * sample) / samples);
      }).filter((point) => point.y < 0.002);
      assert.ok(contacts.length > samples / 8, `${name} barely touches the ground`);
      const slide = new Box3().setFromPoints(contacts).getSize(new Vector3()).length();
      assert.ok(slide < 0.01, `${name} slides ${slide} m`);
    }
  }
});

test('the traveler has four coats, and an eleven-part lantern for its right hand', () => {
  const { coats, attachments } = JSON.parse(worldText).traveler;
  assert.deepEqual([coats.length, attachments[0].node, attachments[0].parts.length], [4, 'hand_right', 11]);
});
