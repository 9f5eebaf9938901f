// Issues instanced draws with what three.js has compiled and bound for a mesh. Its own way there costs ten times as
// much for each draw, and has no first instance. This is the only file that reaches into its back ends.

import { type BufferAttribute, InstancedInterleavedBuffer, type Mesh, type WebGPURenderer } from 'three/webgpu';
import type { Gpu } from './gpu.ts';

export const INSTANCE_FLOATS = 16;
const INSTANCE_BYTES = 4 * INSTANCE_FLOATS;
const MIN_BUFFER_BYTES = 1 << 16;

/** Tells three.js the layout of instances. A draw reads the encoder's own buffer in its place. */
export const INSTANCES = new InstancedInterleavedBuffer(new Float32Array(INSTANCE_FLOATS), INSTANCE_FLOATS);

/** Indices, or vertices of a geometry that has none. */
export interface Range {
  start: number;
  count: number;
}

interface BindGroup {
  bindings: { groupNode: { shared: boolean } }[];
}

/** What three.js keeps for one mesh in one kind of pass. */
export interface RenderObject {
  object: Mesh;
  material: object;
  context: object;
  pipeline: object;
  getBindings(): BindGroup[];
  getIndex(): BufferAttribute | null;
  getAttributes(): { data?: object; offset?: number }[];
  getVertexBuffers(): object[];
}

interface Backend {
  get<Data>(key: object): Data;
  draw(renderObject: RenderObject, info: object): void;
}

export interface Recording {
  /** False once three.js has let go of something in it. */
  isWhole(): boolean;
  draw(range: Range, firstInstance: number, instances: number): void;
}

export interface Encoder {
  /** The instances of all draws until the next call. */
  upload(instances: Float32Array): void;
  /** It lasts until the mesh gets other textures, or is drawn to another kind of target. */
  record(renderObject: RenderObject): Recording;
  /** For the rest of the pass that `renderObject` is in. */
  setViewport(renderObject: RenderObject, x: number, size: number): void;
}

/** The groups of uniforms that it shares with other meshes, which one of them must bring up to date in each pass. */
export function sharedGroupsOf(renderObject: RenderObject): object[] {
  return renderObject.getBindings().filter(({ bindings }) => bindings[0]?.groupNode.shared);
}

/** `draw` gets each mesh that three.js is about to draw, and says whether it has dealt with it. */
export function interceptDraws(renderer: WebGPURenderer, draw: (renderObject: RenderObject) => boolean): void {
  const backend = renderer.backend as unknown as Backend;
  const usual = backend.draw.bind(backend);
  backend.draw = (renderObject, info) => draw(renderObject) || usual(renderObject, info);
}

function roomFor(bytes: number): number {
  return Math.max(2 ** Math.ceil(Math.log2(bytes)), MIN_BUFFER_BYTES);
}

interface PassState {
  currentPass: GPURenderPassEncoder;
  /** What has been bound in it, which three.js goes by too. */
  currentSets: { pipeline: unknown; index: unknown; bindingGroups: unknown[]; attributes: Record<number, unknown> };
}

class WebGpuEncoder implements Encoder {
  private buffer: GPUBuffer | null = null;

  constructor(
    private readonly backend: Backend,
    private readonly device: GPUDevice,
  ) {}

  upload(instances: Float32Array): void {
    if (!this.buffer || this.buffer.size < instances.byteLength) {
      this.buffer?.destroy();
      const usage = GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST;
      this.buffer = this.device.createBuffer({ size: roomFor(instances.byteLength), usage });
    }
    this.device.queue.writeBuffer(this.buffer, 0, instances as Float32Array<ArrayBuffer>);
  }

  record(renderObject: RenderObject): Recording {
    const { backend } = this;
    const state = backend.get<PassState>(renderObject.context);
    const { pipeline, error } = backend.get<{ pipeline: GPURenderPipeline; error?: boolean }>(renderObject.pipeline);
    const groups = renderObject.getBindings().map((group) => backend.get<{ group?: GPUBindGroup }>(group));
    const attributes = renderObject.getVertexBuffers();
    const bufferOf = (attribute: object): GPUBuffer => backend.get<{ buffer: GPUBuffer }>(attribute).buffer;
    const buffers = attributes.map((attribute) => (attribute === INSTANCES ? null : bufferOf(attribute)));
    const index = renderObject.getIndex();
    const indices = index && bufferOf(index);
    const format = index?.array instanceof Uint16Array ? 'uint16' : 'uint32';
    const isBound = ({ group }: { group?: GPUBindGroup }): boolean => group !== undefined;
    return {
      isWhole: () => groups.every(isBound),
      draw: ({ start, count }, firstInstance, instances) => {
        if (error) return;
        const { currentPass: pass, currentSets: bound } = state;
        if (bound.pipeline !== pipeline) pass.setPipeline(pipeline);
        bound.pipeline = pipeline;
        for (let slot = 0; slot < groups.length; slot++) {
          const group = groups[slot]?.group ?? null;
          if (bound.bindingGroups[slot] !== group) pass.setBindGroup(slot, group);
          bound.bindingGroups[slot] = group;
        }
        for (let slot = 0; slot < attributes.length; slot++) {
          if (bound.attributes[slot] !== attributes[slot]) pass.setVertexBuffer(slot, buffers[slot] ?? this.buffer);
          bound.attributes[slot] = attributes[slot];
        }
        if (!indices) return pass.draw(count, instances, start, firstInstance);
        if (bound.index !== index) pass.setIndexBuffer(indices, format);
        bound.index = index;
        pass.drawIndexed(count, instances, start, 0, firstInstance);
      },
    };
  }

  setViewport({ context }: RenderObject, x: number, size: number): void {
    this.backend.get<PassState>(context).currentPass.setViewport(x, 0, size, size, 0, 1);
  }
}

interface WebGlBackend extends Backend {
  state: {
    setMaterial(material: object, isClockwise: boolean, clippingPlanes: number): void;
    useProgram(program: WebGLProgram): void;
    setVertexState(vertexArray: WebGLVertexArrayObject): void;
    viewport(x: number, y: number, width: number, height: number): void;
  };
  vertexArrayUtils: { getVAO(owner: object, attributes: object[], index: object | null): WebGLVertexArrayObject };
  _bindUniforms(groups: BindGroup[]): void;
}

class WebGlEncoder implements Encoder {
  private readonly buffer: WebGLBuffer;

  constructor(
    private readonly backend: WebGlBackend,
    private readonly gl: WebGL2RenderingContext,
  ) {
    this.buffer = gl.createBuffer();
  }

  upload(instances: Float32Array): void {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
  }

  record(renderObject: RenderObject): Recording {
    const { backend, gl } = this;
    const { object, material } = renderObject;
    const { programGPU } = backend.get<{ programGPU: WebGLProgram }>(renderObject.pipeline);
    const groups = renderObject.getBindings();
    const attributes = renderObject.getAttributes();
    const index = renderObject.getIndex();
    const vertexArray = backend.vertexArrayUtils.getVAO(renderObject, attributes, index);
    const columns = attributes.flatMap(({ data, offset = 0 }, location) =>
      data === INSTANCES ? [{ location, bytes: 4 * offset }] : [],
    );
    const isClockwise = object.matrixWorld.determinant() < 0;
    const mode = 'isPoints' in object ? gl.POINTS : 'isLineSegments' in object ? gl.LINES : gl.TRIANGLES;
    const indexType = index ? backend.get<{ type: number }>(index).type : 0;
    return {
      isWhole: () => true,
      draw: ({ start, count }, firstInstance, instances) => {
        backend._bindUniforms(groups);
        backend.state.setMaterial(material, isClockwise, 0);
        backend.state.useProgram(programGPU);
        backend.state.setVertexState(vertexArray);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
        for (const { location, bytes } of columns)
          gl.vertexAttribPointer(location, 4, gl.FLOAT, false, INSTANCE_BYTES, firstInstance * INSTANCE_BYTES + bytes);
        if (index) gl.drawElementsInstanced(mode, count, indexType, start * index.array.BYTES_PER_ELEMENT, instances);
        else gl.drawArraysInstanced(mode, start, count, instances);
      },
    };
  }

  setViewport(_: RenderObject, x: number, size: number): void {
    this.backend.state.viewport(x, 0, size, size);
  }
}

export function createEncoder(renderer: WebGPURenderer, { parameters }: Gpu): Encoder {
  return 'device' in parameters
    ? new WebGpuEncoder(renderer.backend as unknown as Backend, parameters.device)
    : new WebGlEncoder(renderer.backend as unknown as WebGlBackend, parameters.context);
}
