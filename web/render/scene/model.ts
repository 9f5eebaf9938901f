// The drawable part of a glTF file: geometry and materials by node. Nodes, skins and clips belong to the engine.

import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { type BufferAttribute, type BufferGeometry, LoadingManager, type Material, type Object3D } from 'three/webgpu';
import { readAnyAccessor } from './accessors.ts';
import { type Coarser, drawableGeometry } from './geometry.ts';
import type { Image } from './image.ts';
import { drawGlossiness, finishMaterial, useImages } from './model-materials.ts';

const GLB_MAGIC = 0x46546c67;
const GLB_JSON_LENGTH_OFFSET = 12;
const GLB_JSON_OFFSET = 20;

/** What one draw call shows. */
export interface Piece {
  geometry: BufferGeometry;
  material: Material;
  /** The back faces of another piece, pushed outwards. It casts no shadow. */
  isOutline?: boolean;
}

export class Model {
  constructor(
    private readonly name: string,
    private readonly nodes: readonly (Piece[] | null)[],
  ) {}

  /** One piece for each of the node's primitives, and for each outline. */
  pieces(node: number): Piece[] {
    const pieces = this.nodes[node];
    if (!pieces) throw new Error(`${this.name} has no mesh at node ${node}`);
    return pieces;
  }

  dispose(): void {
    for (const { geometry, material } of this.nodes.flatMap((pieces) => pieces ?? [])) {
      geometry.dispose();
      material.dispose();
    }
  }
}

function extensionsUsed(file: ArrayBuffer): string[] {
  const header = new DataView(file);
  const binary = header.getUint32(0, true) === GLB_MAGIC;
  const json = binary ? new Uint8Array(file, GLB_JSON_OFFSET, header.getUint32(GLB_JSON_LENGTH_OFFSET, true)) : file;
  return JSON.parse(new TextDecoder().decode(json)).extensionsUsed ?? [];
}

function refuseOutsideFiles(url: string): string {
  if (!/^(blob|data):/.test(url)) throw new Error(`it refers to a file outside itself, ${JSON.stringify(url)}`);
  return url;
}

/** The server checks no other scene than the default one, so only its nodes keep their meshes. */
function skipAllButMeshes({ json }: GLTFParser): GLTFLoaderPlugin {
  return {
    name: 'meshes only',
    beforeRoot: () => {
      const shown = new Set<number>(json.scenes[json.scene ?? 0].nodes);
      for (const node of shown) for (const child of json.nodes[node].children ?? []) shown.add(child);
      const nodes = json.nodes?.map((node: object, index: number) => (shown.has(index) ? node : {}));
      Object.assign(json, { nodes, scenes: [], animations: [], cameras: [] });
      // GLTFLoader would make a vertex's first four weights add up to one, without the rest.
      for (const mesh of json.meshes ?? []) mesh.isSkinnedMesh = false;
      return null;
    },
  };
}

type Toon = typeof import('./toon-materials.ts');

/** A decoder is downloaded only when a file needs it. */
async function loaderFor(extensions: string[], toon: Toon | null): Promise<GLTFLoader> {
  const loader = new GLTFLoader(new LoadingManager().setURLModifier(refuseOutsideFiles))
    .register(skipAllButMeshes)
    .register(readAnyAccessor)
    .register(drawGlossiness);
  toon?.addToon(loader);
  if (extensions.includes('KHR_draco_mesh_compression')) {
    const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js');
    loader.setDRACOLoader(new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG).setWorkerLimit(1));
  }
  if (extensions.some((name) => name.endsWith('_meshopt_compression'))) {
    loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder);
  }
  return loader;
}

/** What GLTFLoader makes of a primitive. */
type Loaded = Object3D & Piece;

async function loadCoarser(parser: GLTFParser, levels?: { steps: number; counts: number[] }): Promise<Coarser | null> {
  if (!Array.isArray(levels?.counts)) return null;
  const { array: steps }: BufferAttribute = await parser.getDependency('accessor', levels.steps);
  const indices = steps.slice();
  for (let at = 1; at < indices.length; at++) indices[at] = (indices[at - 1] ?? 0) + (steps[at] ?? 0);
  return { indices, counts: levels.counts };
}

async function loadPieces(parser: GLTFParser, meshIndex: number, weights?: number[]): Promise<Piece[]> {
  const mesh: Object3D = await parser.getDependency('mesh', meshIndex);
  const listed = parser.json.meshes[meshIndex];
  const primitives = [mesh, ...mesh.children].filter((object): object is Loaded => 'geometry' in object);
  const pieces: Piece[] = [];
  for (const [index, loaded] of primitives.entries()) {
    if (!loaded.geometry.hasAttribute('position')) continue;
    const coarser = await loadCoarser(parser, listed.primitives[index].levels);
    const geometry = drawableGeometry(loaded, weights ?? listed.weights ?? [], coarser);
    pieces.push({ geometry, material: finishMaterial(loaded.material) });
  }
  return pieces;
}

function withOutlines(pieces: Piece[], toon: Toon | null): Piece[] {
  return pieces.flatMap((piece) => {
    const material = toon?.outlineOf(piece.material);
    return material ? [piece, { geometry: piece.geometry, material, isOutline: true }] : piece;
  });
}

/** Nodes with the same mesh and morph weights share their pieces. */
function loadNodes(parser: GLTFParser, toon: Toon | null): Promise<(Piece[] | null)[]> {
  const nodes: { mesh?: number; weights?: number[] }[] = parser.json.nodes ?? [];
  const shared = new Map<string, Promise<Piece[]>>();
  const load = (mesh: number, weights?: number[]): Promise<Piece[]> => {
    const key = `${mesh} ${weights}`;
    const pieces = shared.get(key) ?? loadPieces(parser, mesh, weights).then((own) => withOutlines(own, toon));
    shared.set(key, pieces);
    return pieces;
  };
  return Promise.all(nodes.map(({ mesh, weights }) => (mesh === undefined ? null : load(mesh, weights))));
}

export async function parseModel(
  name: string,
  file: ArrayBuffer,
  images: Image[],
  warn: (reason: string) => void,
): Promise<Model> {
  const failed = new Set<string>();
  const extensions = extensionsUsed(file);
  const isToon = extensions.includes('VRM') || extensions.includes('VRMC_materials_mtoon');
  const toon = isToon ? await import('./toon-materials.ts') : null;
  const loader = await loaderFor(extensions, toon);
  loader.register((parser) => useImages(parser, images, (image) => failed.add(image)));
  try {
    const { parser } = await loader.parseAsync(file, '');
    const model = new Model(name, await loadNodes(parser, toon));
    const [first, ...others] = failed;
    const more = others.length > 0 ? ` and ${others.length} more` : '';
    if (first) warn(`the texture “${first}”${more} of ${name} could not be decoded, so it is drawn without`);
    return model;
  } finally {
    loader.dracoLoader?.dispose();
  }
}
