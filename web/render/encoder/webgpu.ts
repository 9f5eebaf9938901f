import type { Backend, RenderContext, RenderObject } from './backend.ts';
import { type Encoder, INSTANCES, type Recording } from './encoder.ts';

const MIN_BUFFER_BYTES = 1 << 16;

function roomFor(bytes: number): number {
  return Math.max(2 ** Math.ceil(Math.log2(bytes)), MIN_BUFFER_BYTES);
}

function isBound({ group }: { group?: GPUBindGroup }): boolean {
  return group !== undefined;
}

interface PassState {
  currentPass: GPURenderPassEncoder;
  /** What has been bound in it, which three.js goes by too. */
  currentSets: { pipeline: unknown; index: unknown; bindingGroups: unknown[]; attributes: Record<number, unknown> };
}

export class WebGpuEncoder implements Encoder {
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

  setViewport(context: RenderContext, x: number, size: number): void {
    this.backend.get<PassState>(context).currentPass.setViewport(x, 0, size, size, 0, 1);
  }
}
