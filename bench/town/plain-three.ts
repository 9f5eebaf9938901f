// Runs in a page: the town as three.js's manual would have it, with its loader and an InstancedMesh for each model.

import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as three from 'three/webgpu';
import type { Triple } from '../../games/darkwind/art/shapes.ts';
import type { Town } from './world.ts';

export interface PlainScene {
  town: Town;
  camera: { position: Triple; focus: Triple };
  fog: { near: number; far: number };
  sun: Triple;
  backend: 'webgpu' | 'webgl2';
}

export interface PlainFrames {
  perSecond: number;
  triangles: number;
}

/** Less than Darkwind's cascades cover. */
const SHADOW_RADIUS = 60;

async function addModels(scene: three.Scene, { models, places: [{ objects }] }: Town): Promise<void> {
  const placement = new three.Object3D();
  for (const { id, file } of models) {
    const placed = objects.filter(({ model }) => model === id);
    const loaded = (await new GLTFLoader().loadAsync(file)).scene.getObjectByProperty('isMesh', true) as three.Mesh;
    const mesh = new three.InstancedMesh(loaded.geometry, loaded.material, placed.length);
    for (const [index, { position, rotation }] of placed.entries()) {
      placement.position.set(...position);
      placement.rotation.y = three.MathUtils.degToRad(rotation?.[1] ?? 0);
      placement.updateMatrix();
      mesh.setMatrixAt(index, placement.matrix);
    }
    scene.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  }
  const ground = new three.Mesh(
    new three.BoxGeometry(...((objects[0]?.scale ?? []) as Triple)),
    new three.MeshStandardMaterial({ color: 0x8a9468 }),
  );
  scene.add(Object.assign(ground.translateY(-0.5), { receiveShadow: true }));
}

function light(scene: three.Scene, { fog, sun: toSun }: PlainScene): void {
  scene.background = new three.Color(0xd8e2ea);
  scene.fog = new three.Fog(0xd8e2ea, fog.near, fog.far);
  const sun = Object.assign(new three.DirectionalLight(0xfff4e0, 2.5), { castShadow: true });
  sun.position.set(...toSun).setLength(2 * SHADOW_RADIUS);
  sun.shadow.mapSize.setScalar(4096);
  sun.shadow.normalBias = 0.05;
  Object.assign(sun.shadow.camera, {
    left: -SHADOW_RADIUS,
    right: SHADOW_RADIUS,
    top: SHADOW_RADIUS,
    bottom: -SHADOW_RADIUS,
  });
  scene.add(sun, new three.HemisphereLight(0xcfe0ff, 0x5a5044, 1));
}

/** Gives what measures it. */
export async function open(plain: PlainScene): Promise<(seconds: number) => Promise<PlainFrames>> {
  const renderer = new three.WebGPURenderer({ antialias: true, forceWebGL: plain.backend === 'webgl2' });
  renderer.setSize(innerWidth, innerHeight);
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = three.ACESFilmicToneMapping;
  document.body.append(renderer.domElement);
  await renderer.init();

  const scene = new three.Scene();
  await addModels(scene, plain.town);
  light(scene, plain);
  const camera = new three.PerspectiveCamera(55, innerWidth / innerHeight, 0.1, 2 * plain.fog.far);
  camera.position.set(...plain.camera.position);
  camera.lookAt(...plain.camera.focus);

  const { device } = renderer.backend as { device?: GPUDevice };
  // As Darkwind does, it keeps at most two frames on the GPU. WebGL holds a page back by itself.
  let finished: Promise<unknown>[] = [];
  return async (seconds) => {
    const start = performance.now();
    let frames = 0;
    do {
      await finished.at(-2);
      await new Promise(requestAnimationFrame);
      renderer.render(scene, camera);
      finished = [...finished.slice(-1), Promise.resolve(device?.queue.onSubmittedWorkDone())];
      frames++;
    } while (performance.now() - start < 1000 * seconds);
    const { triangles } = renderer.info.render;
    await finished.at(-1);
    return { perSecond: (1000 * frames) / (performance.now() - start), triangles };
  };
}
