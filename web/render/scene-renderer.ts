// Everything that lives on one device: three.js's renderer, the lights, and the resources that scenes share.

import { Group, type Object3D, PerspectiveCamera, Scene as SceneGraph, Vector3, WebGPURenderer } from 'three/webgpu';
import { sleep } from '../common/sleep.ts';
import type { Frame, Scene } from '../generated/dw/view.ts';
import type { Backend, Gpu } from './device/gpu.ts';
import { AssemblyPool } from './device/pool.ts';
import { drawingSize, type Level, type ViewSize } from './device/quality.ts';
import { nextTask, required } from './device/support.ts';
import type { EditorHooks } from './editor-hooks.ts';
import { Atmosphere } from './effects/atmosphere.ts';
import { Lamps } from './effects/lamps.ts';
import { PostProcess } from './effects/post-process.ts';
import { Sun } from './effects/sun.ts';
import { Water } from './effects/water.ts';
import type { Resources } from './report.ts';
import type { InstanceBatch } from './scene/batch.ts';
import { Palette, type PaletteMesh } from './scene/palette.ts';
import { Primitives } from './scene/primitives.ts';
import { type Art, Scenery } from './scene/scenery.ts';

/** Warming up pauses this often to let the active scene draw. */
const WARM_UP_SLICE_MS = 6;
/**
 * After this, what is still compiling appears when it is ready. It is short for WebGL, whose compiler three.js polls
 * from animation frames, which a hidden tab never gets.
 */
const MAX_COMPILE_WAIT_MS: Record<Backend, number> = { webgpu: 15_000, webgl2: 1500 };

export class SceneRenderer {
  /** The latest warm-up's shaders, which may outlast it. */
  compiled: Promise<void> = Promise.resolve();
  private readonly graph = new SceneGraph();
  private readonly camera = new PerspectiveCamera();
  private readonly focus = new Vector3();
  private readonly atmosphere = new Atmosphere(this.graph);
  private readonly sun = new Sun(this.graph);
  private readonly lamps = new Lamps();
  private readonly water = new Water(this.atmosphere);
  private readonly primitives = new Primitives(this.water);
  private readonly palette = new Palette();
  private readonly batches = new AssemblyPool<InstanceBatch>();
  private readonly rigMeshes = new AssemblyPool<PaletteMesh>();
  private readonly effects = new AssemblyPool<Object3D>();
  private readonly warm = new WeakSet<Object3D>();
  private readonly postProcess: PostProcess;

  private constructor(
    private readonly renderer: WebGPURenderer,
    private readonly backend: Backend,
    private readonly hooks?: EditorHooks,
  ) {
    this.postProcess = new PostProcess(renderer);
    this.graph.add(this.lamps);
  }

  static async open(gpu: Gpu, size: ViewSize, level: Level, hooks?: EditorHooks): Promise<SceneRenderer> {
    const renderer = new WebGPURenderer({ ...gpu.parameters, alpha: false, depth: false });
    renderer.frameAutoUpdate = false;
    renderer.shadowMap.enabled = true;
    // Loss is expected, and watched through `gpu`.
    renderer.onDeviceLost = () => {};
    await renderer.init();
    const sceneRenderer = new SceneRenderer(renderer, gpu.backend, hooks);
    sceneRenderer.configure(size, level);
    return sceneRenderer;
  }

  configure(size: ViewSize, level: Level): void {
    this.camera.aspect = size.width / size.height;
    this.postProcess.configure(...drawingSize(size, level), level);
    this.sun.configure(level);
    this.lamps.configure(level);
  }

  build(scene: Scene, art: Art): Scenery {
    const { primitives, palette, batches, rigMeshes, effects } = this;
    return new Scenery(scene, { ...art, primitives, palette, batches, rigMeshes, effects });
  }

  /** Compiles and uploads what is new in the scenery, in short slices and without touching the canvas. */
  async warmUp(scenery: Scenery, signal: AbortSignal): Promise<void> {
    const fresh = Object.assign(new Group(), {
      children: scenery.root.children.filter((mesh) => !this.warm.has(mesh)),
    });
    if (fresh.children.length === 0) return;
    const compiled: Promise<unknown>[] = [];
    let sliceStart = performance.now();
    for (const mesh of fresh.children) {
      compiled.push(this.postProcess.rehearse(() => this.renderer.compileAsync(mesh, this.camera, this.graph)));
      if (performance.now() - sliceStart < WARM_UP_SLICE_MS) continue;
      await nextTask();
      signal.throwIfAborted();
      sliceStart = performance.now();
    }
    this.compiled = Promise.all(compiled).then(() => this.hooks?.redraw());
    await Promise.race([this.compiled, sleep(MAX_COMPILE_WAIT_MS[this.backend])]);
    signal.throwIfAborted();
    // Only a real pass prepares the shadow casters.
    this.postProcess.rehearse(() => this.render(fresh));
    for (const mesh of fresh.children) this.warm.add(mesh);
  }

  /** With `patient`, nothing is left for a later picture to add. */
  draw(scenery: Scenery, frame: Frame, patient: boolean): { draws: number; triangles: number } {
    this.aimCamera(frame);
    this.hooks?.prepare(this.renderer, this.camera, scenery);
    this.atmosphere.show(scenery.environment, scenery.images, scenery.root);
    this.sun.show(scenery.environment, this.focus, scenery.shadowRadius);
    this.lamps.show(frame, this.camera);
    this.palette.show(frame);
    this.water.show(frame);
    if (!scenery.show(frame, patient)) this.hooks?.redraw();
    this.postProcess.expose(scenery.environment.exposure, () =>
      this.render(scenery.root, ...(this.hooks ? [this.hooks.root] : [])),
    );
    const { drawCalls, triangles } = this.renderer.info.render;
    return { draws: drawCalls, triangles };
  }

  resources(): Omit<Resources, 'models'> {
    const { geometries, textures, attributes, programs } = this.renderer.info.memory;
    return { geometries, textures, buffers: attributes, shaders: programs };
  }

  async dispose(): Promise<void> {
    for (const part of [this.postProcess, this.palette, this.sun, this.atmosphere]) part.dispose();
    await this.renderer.dispose();
  }

  private aimCamera(frame: Frame): void {
    const { position, focus, verticalFovDegrees, near, far } = required(frame.camera(), 'the camera').unpack();
    Object.assign(this.camera, { fov: verticalFovDegrees, near, far });
    this.camera.position.copy(required(position, "the camera's position"));
    this.camera.lookAt(this.focus.copy(required(focus, "the camera's focus")));
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** Every scenery is drawn in one graph, under the same lights, so that they share their shaders. */
  private render(...roots: Object3D[]): void {
    this.renderer.updateFrame();
    this.graph.add(...roots);
    this.renderer.render(this.graph, this.camera);
    this.graph.remove(...roots);
  }
}
