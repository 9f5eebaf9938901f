// The drawable part of a glTF file: geometry and materials by node. Nodes, skins and clips belong to the engine.

import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import {
  type BufferGeometry,
  DoubleSide,
  LoadingManager,
  type Material,
  Mesh,
  type Object3D,
  Texture,
} from 'three/webgpu';

const GLB_MAGIC = 0x46546c67;
const GLB_JSON_LENGTH_OFFSET = 12;
const GLB_JSON_OFFSET = 20;
const ANISOTROPY = 4;

/** What one draw call shows. */
export interface Piece {
  geometry: BufferGeometry;
  material: Material;
}

function texturesOf(material: Material): Texture[] {
  return Object.values(material).filter((value) => value instanceof Texture);
}

export class Model {
  constructor(
    private readonly name: string,
    private readonly nodes: readonly (Piece[] | null)[],
  ) {}

  /** One piece for each of the node's triangle primitives. */
  pieces(node: number): Piece[] {
    const pieces = this.nodes[node];
    if (!pieces) throw new Error(`${this.name} has no mesh at node ${node}`);
    return pieces;
  }

  dispose(): void {
    for (const { geometry, material } of this.nodes.flatMap((pieces) => pieces ?? [])) {
      geometry.dispose();
      material.dispose();
      for (const texture of texturesOf(material)) {
        texture.dispose();
        if (texture.image instanceof ImageBitmap) texture.image.close();
      }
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

function skipAllButMeshes(parser: GLTFParser): GLTFLoaderPlugin {
  return {
    name: 'meshes only',
    beforeRoot: () => {
      Object.assign(parser.json, { scenes: [], animations: [], cameras: [] });
      return null;
    },
  };
}

/** A decoder is downloaded only when a file needs it. */
async function loaderFor(extensions: string[]): Promise<GLTFLoader> {
  const loader = new GLTFLoader(new LoadingManager().setURLModifier(refuseOutsideFiles)).register(skipAllButMeshes);
  if (extensions.includes('KHR_draco_mesh_compression')) {
    const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js');
    loader.setDRACOLoader(new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG).setWorkerLimit(1));
  }
  if (extensions.some((name) => name.endsWith('_meshopt_compression'))) {
    loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder);
  }
  return loader;
}

function pieceOf({ geometry, material }: Mesh<BufferGeometry, Material>): Piece {
  geometry.morphAttributes = {};
  // An open mesh, such as a roof with no underside, must stop light from either side.
  material.shadowSide = DoubleSide;
  for (const texture of texturesOf(material)) texture.anisotropy = ANISOTROPY;
  return { geometry, material };
}

async function loadPieces(parser: GLTFParser, meshIndex: number): Promise<Piece[]> {
  const loaded: Object3D = await parser.getDependency('mesh', meshIndex);
  return [loaded, ...loaded.children].filter((object) => object instanceof Mesh).map(pieceOf);
}

export async function parseModel(name: string, file: ArrayBuffer): Promise<Model> {
  const loader = await loaderFor(extensionsUsed(file));
  try {
    const { parser } = await loader.parseAsync(file, '');
    const nodes: { mesh?: number }[] = parser.json.nodes ?? [];
    const pieces = nodes.map(({ mesh }) => (mesh === undefined ? null : loadPieces(parser, mesh)));
    return new Model(name, await Promise.all(pieces));
  } finally {
    loader.dracoLoader?.dispose();
  }
}
