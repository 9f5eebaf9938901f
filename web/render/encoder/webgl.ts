import type { Material } from 'three/webgpu';
import type { Backend, RenderContext, RenderObject } from './backend.ts';
import { type Encoder, INSTANCE_FLOATS, INSTANCES, type Recording } from './encoder.ts';

const INSTANCE_BYTES = 4 * INSTANCE_FLOATS;

export interface WebGlBackend extends Backend {
  state: {
    currentBoundBufferBases: object;
    bindTexture(type: number, texture: WebGLTexture, unit: number): void;
    setMaterial(material: object, isClockwise: boolean, clippingPlanes: number): void;
    useProgram(program: WebGLProgram): void;
    setVertexState(vertexArray: WebGLVertexArrayObject): void;
    viewport(x: number, y: number, width: number, height: number): void;
  };
  vertexArrayUtils: { getVAO(owner: object, attributes: object[], index: object | null): WebGLVertexArrayObject };
}

interface Binding {
  bufferGPU: WebGLBuffer;
  glTextureType: number;
  textureGPU: WebGLTexture;
}

/** All of the state in which parts' materials differ. */
function rasterStateOf(
  { side, transparent, blending, depthWrite, polygonOffset, polygonOffsetUnits }: Material,
  isClockwise: boolean,
): string {
  return [side, transparent, blending, depthWrite, polygonOffset && polygonOffsetUnits, isClockwise].join();
}

export class WebGlEncoder implements Encoder {
  private readonly buffer: WebGLBuffer;
  /** What has been set since three.js last drew, or began a pass. Its own record of buffers makes a string of each. */
  private set: { uniforms: WebGLBuffer[]; raster: string } | null = null;

  constructor(
    private readonly backend: WebGlBackend,
    private readonly gl: WebGL2RenderingContext,
  ) {
    this.buffer = gl.createBuffer();
    const [beginRender, draw] = [backend.beginRender.bind(backend), backend.draw.bind(backend)];
    backend.beginRender = (context) => {
      this.handBack();
      beginRender(context);
    };
    backend.draw = (renderObject, info) => {
      this.handBack();
      draw(renderObject, info);
    };
  }

  upload(instances: Float32Array): void {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
  }

  record(renderObject: RenderObject): Recording {
    const { backend, gl } = this;
    const { state } = backend;
    const { object, material } = renderObject;
    const { programGPU } = backend.get<{ programGPU: WebGLProgram }>(renderObject.pipeline);
    const bindings = renderObject.getBindings().flatMap((group) => group.bindings);
    const dataOf = (binding: object): Binding => backend.get<Binding>(binding);
    const uniforms = bindings.filter((each) => each.isUniformsGroup || each.isUniformBuffer).map(dataOf);
    const textures = bindings.filter((each) => each.isSampledTexture).map(dataOf);
    const attributes = renderObject.getAttributes();
    const index = renderObject.getIndex();
    const vertexArray = backend.vertexArrayUtils.getVAO(renderObject, attributes, index);
    const columns = attributes.flatMap(({ data, offset = 0 }, location) =>
      data === INSTANCES ? [{ location, bytes: 4 * offset }] : [],
    );
    const isClockwise = object.matrixWorld.determinant() < 0;
    const raster = rasterStateOf(material, isClockwise);
    const mode = 'isPoints' in object ? gl.POINTS : 'isLineSegments' in object ? gl.LINES : gl.TRIANGLES;
    const indexType = index ? backend.get<{ type: number }>(index).type : 0;
    return {
      isWhole: () => true,
      draw: ({ start, count }, firstInstance, instances) => {
        this.set ??= { uniforms: [], raster: '' };
        const { set } = this;
        for (let slot = 0; slot < uniforms.length; slot++) {
          const { bufferGPU } = uniforms[slot] as Binding;
          if (set.uniforms[slot] !== bufferGPU) gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, bufferGPU);
          set.uniforms[slot] = bufferGPU;
        }
        for (let unit = 0; unit < textures.length; unit++) {
          const { glTextureType, textureGPU } = textures[unit] as Binding;
          state.bindTexture(glTextureType, textureGPU, gl.TEXTURE0 + unit);
        }
        if (set.raster !== raster) state.setMaterial(material, isClockwise, 0);
        set.raster = raster;
        state.useProgram(programGPU);
        state.setVertexState(vertexArray);
        gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
        for (const { location, bytes } of columns)
          gl.vertexAttribPointer(location, 4, gl.FLOAT, false, INSTANCE_BYTES, firstInstance * INSTANCE_BYTES + bytes);
        if (index) gl.drawElementsInstanced(mode, count, indexType, start * index.array.BYTES_PER_ELEMENT, instances);
        else gl.drawArraysInstanced(mode, start, count, instances);
      },
    };
  }

  setViewport(_: RenderContext, x: number, size: number): void {
    this.backend.state.viewport(x, 0, size, size);
  }

  private handBack(): void {
    if (this.set) this.backend.state.currentBoundBufferBases = {};
    this.set = null;
  }
}
