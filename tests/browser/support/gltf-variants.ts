// Ways in which glTF 2.0 can say the same thing. Each is a change to Gltf's green square.

import type { Gltf } from './gltf.ts';

export type Variants = Record<string, (file: Gltf) => unknown>;

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];
const HALF_TURN = [0, 1, 0, 0];

const forEachVertex = (element: number[]): number[] => Array(4).fill(element).flat();

function halveAndMorph(file: Gltf): void {
  file.attributes.POSITION = file.floats('VEC3', [0, 0, 0, 0.5, 0, 0, 0, 1, 0, 0.5, 1, 0]);
  file.primitive.targets = [{ POSITION: file.floats('VEC3', [0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0]) }];
  file.mesh.weights = [0.25];
}

/** These all look like the first. */
export const SQUARES: Variants = {
  square: () => {},
  strip: (file) => Object.assign(file.primitive, { mode: 5, indices: undefined }),
  fan: (file) => Object.assign(file.primitive, { mode: 6, indices: file.indices([0, 1, 3, 2]) }),
  'no indices or normals': (file) => {
    const POSITION = file.floats('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0]);
    Object.assign(file.primitive, { attributes: { POSITION }, indices: undefined });
  },
  'sparse, interleaved': (file) => {
    // The view ends with its last element, and the last vertex is wrong until the sparse value replaces it.
    const stored = new Float32Array([9, 0, 0, 0, 9, 9, 1, 0, 0, 9, 9, 0, 1, 0, 9, 9, 0, 0, 0]);
    const indices = { bufferView: file.view(new Uint8Array([3])), componentType: 5121 };
    const sparse = { count: 1, indices, values: { bufferView: file.view(new Float32Array([1, 1, 0])) } };
    file.attributes.POSITION = file.accessor('VEC3', stored, { count: 4, byteOffset: 4, sparse }, 20);
  },
  quantized: (file) => {
    const whole = new Int16Array([-300, -300, 0, 0, 300, -300, 0, 0, -300, 300, 0, 0, 300, 300, 0, 0]);
    const normals = new Int8Array(forEachVertex([0, 0, 127, 0]));
    file.attributes.POSITION = file.accessor('VEC3', whole, { count: 4 }, 8);
    file.attributes.NORMAL = file.accessor('VEC3', normals, { count: 4, normalized: true }, 4);
  },
  'mirroring matrix': (file) => {
    file.nodes = [{ mesh: 0, matrix: [0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1] }];
  },
  instances: (file) => {
    // Its left half, and its right half mirrored.
    const TRANSLATION = file.floats('VEC3', [0, 0, 0, 1, 0, 0]);
    const SCALE = file.floats('VEC3', [0.5, 1, 1, -0.5, 1, 1]);
    file.nodes = [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION, SCALE } } } }];
  },
  'second scene': (file) => {
    file.meshes.push({ primitives: [{ attributes: file.attributes, mode: 99 }] });
    file.nodes = [{ mesh: 1 }, { children: [2] }, { mesh: 0 }];
    file.scenes = [{ nodes: [0] }, { nodes: [1] }];
  },
  'mesh weights': halveAndMorph,
  'node weights': (file) => {
    halveAndMorph(file);
    file.mesh.weights = [1];
    file.nodes = [{ mesh: 0, weights: [0.25] }];
  },
  'vertex colours': (file) => {
    const colors = new Uint16Array(forEachVertex([0, 65535, 0, 0]));
    file.surface.baseColorFactor = [1, 1, 1, 1];
    file.attributes.COLOR_0 = file.accessor('VEC3', colors, { count: 4, normalized: true }, 8);
  },
  'opaque with alpha': (file) => Object.assign(file.surface, { baseColorFactor: [0, 1, 0, 0.1] }),
  'two-sided back': (file) => {
    file.material.doubleSided = true;
    file.nodes = [{ mesh: 0, rotation: HALF_TURN }];
  },
  'шар 100%25 木': () => {},
};

/** These are all red on the left and blue on the right. */
export const FLAGS: Variants = {
  texture: (file) => file.paint([RED, BLUE]),
  'texture transform': (file) => {
    const KHR_texture_transform = { offset: [0.5, 0], scale: [0.5 / 200, 1], texCoord: 1 };
    file.paint([GREEN, GREEN, RED, BLUE], { extensions: { KHR_texture_transform } });
    file.attributes.TEXCOORD_1 = file.accessor('VEC2', new Uint16Array([0, 1, 200, 1, 0, 0, 200, 0]));
  },
};

function extended(extensions: object): (file: Gltf) => unknown {
  return (file) => Object.assign(file.material, { extensions });
}

/** These are all some green. Glass takes its light from the backdrop, and so is dark. */
export const FINISHES: Variants = {
  unlit: extended({ KHR_materials_unlit: {} }),
  glass: extended({
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_volume: { thicknessFactor: 0.1 },
  }),
  coated: extended({
    KHR_materials_clearcoat: { clearcoatFactor: 1 },
    KHR_materials_sheen: { sheenColorFactor: [0, 0.5, 0] },
    KHR_materials_iridescence: { iridescenceFactor: 0.5 },
    KHR_materials_specular: { specularFactor: 0.5 },
  }),
};

/** Each of these has a look of its own. */
export const OTHERS: Variants = {
  mask: (file) => {
    file.paint([
      [0, 255, 0, 120],
      [0, 255, 0, 80],
    ]);
    Object.assign(file.material, { alphaMode: 'MASK', alphaCutoff: 0.4 });
  },
  blend: (file) => {
    file.surface.baseColorFactor = [1, 0, 0, 0.15];
    file.material.alphaMode = 'BLEND';
  },
  'one-sided back': (file) => Object.assign(file, { nodes: [{ mesh: 0, rotation: HALF_TURN }] }),
  'line loop': (file) => Object.assign(file.primitive, { mode: 2, indices: file.indices([0, 1, 3, 2]) }),
  points: (file) => {
    const lattice = Array.from({ length: 100 }, (_, point) => [point % 10, Math.floor(point / 10), 0]);
    const attributes = { POSITION: file.floats('VEC3', lattice.flat()) };
    Object.assign(file.primitive, { mode: 0, attributes, indices: undefined });
  },
  'five nodes': (file) => {
    file.nodes = [0, 2, 5, 6, 8].map((x) => ({ mesh: 0, translation: [x, 0, 0], scale: [x === 5 ? -1 : 1, 4, 1] }));
  },
};
