// GLTFLoader throws on an interleaved accessor that ends before its last stride, and scrambles one that is also sparse.
// Both are valid glTF, so accessors are read here.

import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { BufferAttribute } from 'three/webgpu';

const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

interface Source {
  bufferView?: number;
  byteOffset?: number;
}

interface Accessor extends Source {
  componentType: keyof typeof ARRAYS;
  type: keyof typeof WIDTHS;
  count: number;
  normalized?: boolean;
  sparse?: { count: number; indices: Source & Pick<Accessor, 'componentType'>; values: Source };
}

/** The elements side by side, in a buffer of their own. Without a buffer view they are zeroes. */
async function unpack(parser: GLTFParser, { bufferView, byteOffset = 0, componentType, type, count }: Accessor) {
  const numbers = new ARRAYS[componentType](count * WIDTHS[type]);
  if (bufferView === undefined) return numbers;
  const from = new Uint8Array(await parser.getDependency('bufferView', bufferView), byteOffset);
  const to = new Uint8Array(numbers.buffer);
  const size = WIDTHS[type] * numbers.BYTES_PER_ELEMENT;
  const stride: number = parser.json.bufferViews[bufferView].byteStride || size;
  if (stride === size) to.set(from.subarray(0, to.length));
  else for (let i = 0; i < count; i++) to.set(from.subarray(i * stride, i * stride + size), i * size);
  return numbers;
}

async function readAccessor(parser: GLTFParser, accessor: Accessor): Promise<BufferAttribute> {
  const { componentType, type, normalized, sparse } = accessor;
  const width = WIDTHS[type];
  const numbers = await unpack(parser, accessor);
  if (sparse) {
    const { count } = sparse;
    const indices = await unpack(parser, { ...sparse.indices, type: 'SCALAR', count });
    const values = await unpack(parser, { ...sparse.values, componentType, type, count });
    for (const [i, index] of indices.entries()) numbers.set(values.subarray(i * width, (i + 1) * width), index * width);
  }
  return new BufferAttribute(numbers, width, normalized);
}

export function readAnyAccessor(parser: GLTFParser): GLTFLoaderPlugin {
  parser.loadAccessor = (index) => readAccessor(parser, parser.json.accessors[index]);
  return { name: 'any accessor' };
}
