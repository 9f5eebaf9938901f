// Everything that lives on one device: three.js's renderer, the lights, and the resources that scenes share.

import {
  DataTexture,
  LinearMipmapLinearFilter,
  Mesh,
  NoColorSpace,
  type Object3D,
  PerspectiveCamera,
  Scene as SceneGraph,
  SRGBColorSpace,
  Texture,
  Vector3,
  WebGPURenderer,
} from 'three/webgpu';
import { sleep } from '../common/sleep.ts';
import type { Frame, Scene } from '../generated/dw/view.ts';
import type { Backend, Gpu } from './device/gpu.ts';
import { GpuClock } from './device/gpu-clock.ts';
import { AssemblyPool } from './device/pool.ts';
import { drawingSize, type Level, type ViewSize } from './device/quality.ts';
import { nextTask, required } from './device/support.ts';
import type { EditorHooks } from './editor-hooks.ts';
import { Atmosphere } from './effects/atmosphere.ts';
import { Lamps } from './effects/lamps.ts';
import { PostProcess } from './effects/post-process.ts';
import { Sun } from './effects/sun.ts';
import { Water } from './effects/water.ts';
import type { Cost, Resources } from './report.ts';
import { Instances } from './scene/instances.ts';
import { Palette } from './scene/palette.ts';
import { Part } from './scene/part.ts';
import { Primitives } from './scene/primitives.ts';
import { type Art, Scenery } from './scene/scenery.ts';

/** Warming up pauses this often to let the active scene draw. */
const WARM_UP_SLICE_MS = 3;
/**
 * After this, what is still compiling appears when it is ready. It is short for WebGL, whose compiler three.js polls
 * from animation frames, which a hidden tab never gets.
 */
const MAX_COMPILE_WAIT_MS: Record<Backend, number> = { webgpu: 15_000, webgl2: 1500 };

/** three.js would do that at the first texture of each format, and stall the frames around it. */
function compileMipmapping(renderer: WebGPURenderer): void {
  for (const colorSpace of [NoColorSpace, SRGBColorSpace]) {
    const texture = new DataTexture(new Uint8Array(2 * 2 * 4), 2, 2);
    Object.assign(texture, {
      colorSpace,
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
      needsUpdate: true,
    });
    renderer.initTexture(texture);
    texture.dispose();
  }
}

export class SceneRenderer {
  /** The latest warm-up's shaders, which may outlast it. */
  compiled: Promise<void> = Promise.resolve();
  private readonly graph = new SceneGraph();
  private readonly camera = new PerspectiveCamera();
  private readonly point = new Vector3();
  private readonly atmosphere = new Atmosphere(this.graph);
  private readonly lamps = new Lamps();
  private readonly water = new Water(this.atmosphere);
  private readonly primitives = new Primitives(this.water);
  private readonly palette = new Palette();
  private readonly pool = new AssemblyPool<unknown>();
  private readonly warm = new WeakSet<Object3D>();
  private readonly instances: Instances;
  private readonly sun: Sun;
  private readonly postProcess: PostProcess;
  private readonly clock: GpuClock | null;

  private constructor(
    private readonly renderer: WebGPURenderer,
    private readonly gpu: Gpu,
    private readonly hooks?: EditorHooks,
  ) {
    this.instances = new Instances(renderer, gpu);
    this.sun = new Sun(renderer, this.instances);
    this.postProcess = new PostProcess(renderer, this.camera);
    this.clock = gpu.isTimed ? new GpuClock(renderer) : null;
    this.graph.add(this.sun, this.lamps, this.instances.solids);
  }

  static async open(gpu: Gpu, size: ViewSize, level: Level, hooks?: EditorHooks): Promise<SceneRenderer> {
    const renderer = new WebGPURenderer({ ...gpu.parameters, alpha: false, depth: false });
    renderer.frameAutoUpdate = false;
    // Loss is expected, and watched through `gpu`.
    renderer.onDeviceLost = () => {};
    await renderer.init();
    const sceneRenderer = new SceneRenderer(renderer, gpu, hooks);
    sceneRenderer.configure(size, level);
    if (gpu.backend === 'webgpu') compileMipmapping(renderer);
    return sceneRenderer;
  }

  configure(size: ViewSize, level: Level): void {
    this.camera.aspect = size.width / size.height;
    if (this.postProcess.configure(...drawingSize(size, level), level)) this.instances.refresh();
    this.sun.configure(level);
  }

  build(scene: Scene, art: Art): Scenery {
    const { primitives, palette, pool } = this;
    return new Scenery(scene, { ...art, primitives, palette, pool });
  }

  /** Compiles and uploads what is new in the scenery, in short slices and without touching the canvas. */
  async warmUp(scenery: Scenery, signal: AbortSignal): Promise<void> {
    const fresh = [...scenery.objects()].filter((object) => !this.warm.has(object));
    if (fresh.length === 0) return;
    const compiled: unknown[] = [];
    let sliceStart = performance.now();
    for (const step of fresh.flatMap((object) => this.stepsToWarm(object))) {
      compiled.push(step());
      if (performance.now() - sliceStart < WARM_UP_SLICE_MS) continue;
      await nextTask();
      signal.throwIfAborted();
      sliceStart = performance.now();
    }
    this.compiled = Promise.all(compiled).then(() => this.hooks?.redraw());
    await Promise.race([this.compiled, sleep(MAX_COMPILE_WAIT_MS[this.gpu.backend])]);
    signal.throwIfAborted();
    for (const object of fresh) this.warm.add(object);
  }

  /** With `patient`, nothing is left for a later picture to add. */
  draw(scenery: Scenery, frame: Frame, patient: boolean): Cost {
    const { renderer, graph } = this;
    const { environment } = scenery;
    renderer.updateFrame();
    this.clock?.begin();
    this.aimCamera(frame);
    this.hooks?.prepare(renderer, this.camera, scenery);
    const hasNewSky = this.atmosphere.show(environment, scenery.images);
    const hasNewShadowMap = this.sun.show(environment, frame);
    if (this.palette.show(frame, renderer) || hasNewSky || hasNewShadowMap) this.instances.refresh();
    this.lamps.show(frame);
    this.water.show(frame);
    this.instances.show(frame, scenery.sources);
    if (!scenery.show(frame, patient)) this.hooks?.redraw();

    this.sun.drawShadows();
    // Every scenery is drawn in one graph, under the same lights, so that they share their shaders.
    const roots = this.hooks ? [scenery.root, this.hooks.root] : [scenery.root];
    graph.add(...roots);
    this.postProcess.expose(environment, () => renderer.render(graph, this.camera));
    graph.remove(...roots);
    this.clock?.end();
    const { drawCalls, triangles } = renderer.info.render;
    return { draws: drawCalls, triangles, gpuMs: this.clock?.ms ?? null };
  }

  resources(): Omit<Resources, 'models'> {
    const { geometries, textures, attributes, programs, total } = this.renderer.info.memory;
    return { geometries, textures, buffers: attributes, shaders: programs, bytes: total };
  }

  async dispose(): Promise<void> {
    for (const part of [this.postProcess, this.palette, this.sun, this.atmosphere]) part.dispose();
    await this.renderer.dispose();
  }

  /** Each is as little as can be done at once. */
  private stepsToWarm(object: Object3D): (() => unknown)[] {
    const textures = Object.values(object instanceof Mesh ? object.material : {}).filter(
      (value) => value instanceof Texture,
    );
    const caster = object instanceof Part ? object.caster : null;
    return [
      ...textures.map((texture) => () => this.renderer.initTexture(texture)),
      () => this.compile(object),
      ...(caster ? [() => this.sun.compile(caster)] : []),
    ];
  }

  private compile(object: Object3D): Promise<unknown> {
    const { visible } = object;
    object.visible = true;
    const compiled = this.postProcess.rehearse(() => this.renderer.compileAsync(object, this.camera, this.graph));
    object.visible = visible;
    return compiled;
  }

  private aimCamera(frame: Frame): void {
    const { camera } = this;
    const lens = required(frame.camera(), 'the camera');
    Object.assign(camera, { fov: lens.verticalFovDegrees(), near: lens.near(), far: lens.far() });
    const [position, focus] = [required(lens.position(), 'its position'), required(lens.focus(), 'its focus')];
    camera.position.set(position.x(), position.y(), position.z());
    camera.lookAt(this.point.set(focus.x(), focus.y(), focus.z()));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
