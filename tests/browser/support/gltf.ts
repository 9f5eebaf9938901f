import { PNG } from 'pngjs';

type Json = Record<string, unknown>;
type Numbers = Float32Array | Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array;

const COMPONENT_TYPES = new Map<unknown, number>([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
]);

function dataUri(type: string, { buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return `data:${type};base64,${Buffer.from(buffer, byteOffset, byteLength).toString('base64')}`;
}

/** Builds a small .gltf. It starts as one node with a green square of 1 m, which faces +Z. */
export class Gltf {
  readonly #buffers: Json[] = [];
  readonly #views: Json[] = [];
  readonly #accessors: Json[] = [];
  readonly #images: Json[] = [];
  readonly surface: Json = { baseColorFactor: [0, 1, 0, 1], metallicFactor: 0 };
  readonly material: Json = { pbrMetallicRoughness: this.surface };
  readonly attributes: Json = {
    POSITION: this.floats('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]),
    NORMAL: this.floats('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]),
  };
  readonly primitive: Json = { attributes: this.attributes, indices: this.indices([0, 1, 2, 2, 1, 3]), material: 0 };
  readonly mesh: Json = { primitives: [this.primitive] };
  meshes = [this.mesh];
  nodes: Json[] = [{ mesh: 0 }];
  /** Without any, there is one of all the nodes. The last is the default. */
  scenes: Json[] = [];
  /** Further keys of the file. */
  readonly more: Json = {};

  // These give the new entry's index.

  view(numbers: Numbers, byteStride?: number): number {
    const { byteLength } = numbers;
    const buffer = this.#buffers.push({ uri: dataUri('application/octet-stream', numbers), byteLength }) - 1;
    return this.#views.push({ buffer, byteLength, byteStride }) - 1;
  }

  accessor(type: string, numbers: Numbers, more: Json = {}, byteStride?: number): number {
    const componentType = COMPONENT_TYPES.get(numbers.constructor);
    const count = numbers.length / (Number(type.at(-1)) || 1);
    const bufferView = this.view(numbers, byteStride);
    return this.#accessors.push({ type, componentType, count, bufferView, ...more }) - 1;
  }

  floats(type: string, numbers: number[]): number {
    return this.accessor(type, new Float32Array(numbers));
  }

  indices(numbers: number[]): number {
    return this.accessor('SCALAR', new Uint8Array(numbers));
  }

  /** Colours the square with a row of RGBA texels, from left to right. */
  paint(texels: number[][], reference: Json = {}): void {
    const png = Object.assign(new PNG({ width: texels.length, height: 1 }), { data: Buffer.from(texels.flat()) });
    const index = this.#images.push({ uri: dataUri('image/png', PNG.sync.write(png)) }) - 1;
    Object.assign(this.surface, { baseColorFactor: [1, 1, 1, 1], baseColorTexture: { index, ...reference } });
    this.attributes.TEXCOORD_0 = this.floats('VEC2', [0, 1, 1, 1, 0, 0, 1, 0]);
  }

  bytes(): Buffer {
    const scenes = this.scenes.length > 0 ? this.scenes : [{ nodes: [...this.nodes.keys()] }];
    const file = {
      asset: { version: '2.0' },
      scene: scenes.length - 1,
      scenes,
      nodes: this.nodes,
      meshes: this.meshes,
      materials: [this.material],
      textures: this.#images.map((_, source) => ({ source, sampler: 0 })),
      samplers: [{ magFilter: 9728, minFilter: 9728 }],
      images: this.#images,
      accessors: this.#accessors,
      bufferViews: this.#views,
      buffers: this.#buffers,
      ...this.more,
    };
    const extensionsUsed = [...new Set(JSON.stringify(file).match(/(?<=")(KHR|EXT)_\w+(?=":)/g))];
    return Buffer.from(JSON.stringify({ ...file, extensionsUsed }));
  }
}
