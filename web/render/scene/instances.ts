import { BufferGeometry, Mesh, NodeMaterial, type WebGPURenderer } from 'three/webgpu';
import type { Frame } from '../../generated/dw/view.ts';
import type { Gpu } from '../device/gpu.ts';
import { required } from '../device/support.ts';
import {
  backendOf,
  interceptDraws,
  type RenderContext,
  type RenderObject,
  sharedGroupsOf,
} from '../encoder/backend.ts';
import type { Encoder } from '../encoder/encoder.ts';
import { WebGlEncoder } from '../encoder/webgl.ts';
import { WebGpuEncoder } from '../encoder/webgpu.ts';
import { numbersOf } from '../records.ts';
import { Part } from './part.ts';

/** The members of a Draw. */
const [PASS, SOURCE, LEVEL, FIRST, COUNT, DRAW_NUMBERS] = [0, 1, 2, 3, 4, 5];
const NO_PARTS: Part[] = [];

type Drawing = Parameters<WebGPURenderer['renderObject']>;

function standIn(): Mesh {
  return Object.assign(new Mesh(new BufferGeometry(), new NodeMaterial()), { frustumCulled: false, renderOrder: -1 });
}

/**
 * Carries out a frame's draws. three.js prepares a part when it is first drawn, and one part in each pass for each set of
 * shared uniforms. All other draws repeat what was recorded then.
 */
export class Instances {
  /** Where three.js would draw these, all solid parts are drawn, and all that cast shadows. */
  readonly solids = standIn();
  readonly casters = standIn();
  private readonly encoder: Encoder;
  private readonly sharedGroups = new WeakMap<object, { pass: number }>();
  private sources: readonly Part[][] = [];
  private draws: Uint32Array = new Uint32Array();
  private shadowMapSize = 0;
  private seeThrough: Part[] = [];
  /** Of the pass under way, once three.js has prepared a part in it. */
  private context: RenderContext | null = null;
  private pass = 0;
  private epoch = 0;

  constructor(
    private readonly renderer: WebGPURenderer,
    { parameters }: Gpu,
  ) {
    this.encoder =
      'device' in parameters
        ? new WebGpuEncoder(backendOf(renderer), parameters.device)
        : new WebGlEncoder(backendOf(renderer), parameters.context);
    interceptDraws(renderer, (renderObject) => this.record(renderObject));
    renderer.setRenderObjectFunction((...drawing) => {
      const [object] = drawing;
      if (object === this.solids || object === this.casters) this.replay(object === this.casters, drawing, null);
      else renderer.renderObject(...drawing);
    });
  }

  /** After a change of the target, or of a texture that all parts use. */
  refresh(): void {
    this.epoch++;
  }

  /** `sources` has the parts of each. */
  show(frame: Frame, sources: readonly Part[][]): void {
    this.sources = sources;
    this.shadowMapSize = frame.shadowMapSize();
    this.draws = numbersOf(Uint32Array, frame.draws(0), frame.drawsLength() * DRAW_NUMBERS);
    this.encoder.upload(required(frame.instancesArray(), 'the instances'));

    for (const part of this.seeThrough) Object.assign(part, { visible: false }).draws.length = 0;
    this.seeThrough.length = 0;
    for (let at = 0; this.draws[at + PASS] === 0; at += DRAW_NUMBERS) {
      for (const part of this.partsAt(at)) {
        if (part.isSeeThrough && part.draws.push(at) === 1)
          this.seeThrough.push(Object.assign(part, { visible: true }));
      }
    }
  }

  /** Whether the frame's casters need nothing of three.js. */
  areCastersReady(): boolean {
    for (let at = this.draws.length - DRAW_NUMBERS; (this.draws[at + PASS] ?? 0) > 0; at -= DRAW_NUMBERS) {
      for (const { caster } of this.partsAt(at))
        if (caster && (caster.sharedGroups.length > 0 || !this.isReady(caster))) return false;
    }
    return true;
  }

  /** Only while they are ready. */
  readonly drawCasters = (context: RenderContext): void => this.replay(true, null, context);

  private partsAt(at: number): Part[] {
    return this.sources[this.draws[at + SOURCE] ?? 0] ?? NO_PARTS;
  }

  /** With a `context`, all is ready. */
  private replay(isShadow: boolean, drawing: Drawing | null, context: RenderContext | null): void {
    const { draws, shadowMapSize } = this;
    this.pass++;
    this.context = context;
    let viewport = 0;
    for (let at = 0; at < draws.length; at += DRAW_NUMBERS) {
      const pass = draws[at + PASS] ?? 0;
      if (isShadow !== pass > 0) continue;
      for (const each of this.partsAt(at)) {
        const part = isShadow ? each.caster : each;
        if (!part || part.isSeeThrough) continue;
        // The first is always prepared, since a viewport is set through it, and casters may share no uniforms.
        if (drawing && part.pass !== this.pass && !(this.isReady(part) && this.context)) this.prepare(part, drawing);
        part.pass = this.pass;
        if (viewport !== pass && this.context) {
          this.encoder.setViewport(this.context, (pass - 1) * shadowMapSize, shadowMapSize);
          viewport = pass;
        }
        this.draw(part, at);
      }
    }
  }

  private isReady(part: Part): boolean {
    if (part.epoch !== this.epoch || !part.recording?.isWhole()) {
      part.recording = null;
      return false;
    }
    for (const group of part.sharedGroups) if (group.pass !== this.pass) return false;
    return true;
  }

  /** It comes back through `record`, unless its shader is still being compiled. */
  private prepare(part: Part, [, scene, camera, , , group, lights, clipping]: Drawing): void {
    this.renderer.renderObject(part, scene, camera, part.geometry, part.material, group, lights, clipping);
  }

  private record(renderObject: RenderObject): boolean {
    const part = renderObject.object;
    if (!(part instanceof Part)) return false;
    // Each side of a see-through one has a pipeline of its own.
    if (!part.recording || part.isSeeThrough) {
      part.recording = this.encoder.record(renderObject);
      part.epoch = this.epoch;
      part.sharedGroups = sharedGroupsOf(renderObject).map((group) => {
        if (!this.sharedGroups.has(group)) this.sharedGroups.set(group, { pass: -1 });
        return required(this.sharedGroups.get(group), 'a shared group');
      });
    }
    for (const group of part.sharedGroups) group.pass = this.pass;
    this.context = renderObject.context;
    for (const at of part.draws) this.draw(part, at);
    return true;
  }

  private draw(part: Part, at: number): void {
    const { draws } = this;
    const range = part.levels[Math.min(draws[at + LEVEL] ?? 0, part.levels.length - 1)];
    if (!part.recording || !range?.count) return;
    const instances = draws[at + COUNT] ?? 0;
    part.recording.draw(range, draws[at + FIRST] ?? 0, instances);
    const { render } = this.renderer.info;
    render.drawCalls++;
    if (part.hasTriangles) render.triangles += (instances * range.count) / 3;
  }
}
