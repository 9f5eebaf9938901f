// Turns shapes into glTF meshes.

import { type Accessor, Document, type GLTF, type Mesh, type Primitive, type TypedArray } from '@gltf-transform/core';
import { Color, Vector3 } from 'three';
import { cycle, type Face, LIGHTS, type Shape, times } from './shapes.ts';

const STEPS_PER_METRE = 256;
const SKIN_STEPS_PER_METRE = 2048;
const NORMAL_STEPS = 256;

/** The joints that move a point, as [index in the skin, weight]. There are at most four, and they sum to 1. */
export type Influences = readonly (readonly [number, number])[];

export interface Piece {
  readonly shape: Shape;
  readonly influences?: (point: Vector3) => Influences;
}

/** Pieces that share a material, and so a draw. Their vertex colours multiply the material's white. */
export interface Layer {
  readonly material: string;
  readonly pieces: readonly Piece[];
  readonly emissive?: number;
}

interface Vertex {
  position: number[];
  normal: number[];
  color: number[];
  joints: number[];
  weights: number[];
}

/** Drops the last bits of a number, and the sign of a zero, so that equal points weld. */
export function rounded(value: number): number {
  return Math.round(value * 1e5) / 1e5 + 0;
}

/** The nearest multiple of 1 / `steps`. With a power of two, a float's low bytes are zero, and compress to nothing. */
export function snapped(values: readonly number[], steps: number): number[] {
  return values.map((value) => Math.round(rounded(value) * steps) / steps + 0);
}

function keyOf(point: Vector3): string {
  return point.toArray().map(rounded).join();
}

/** Perpendicular to the face, with a length of twice its area. */
function areaNormal({ corners }: Face): Vector3 {
  return corners.reduce(
    (sum, corner, index) => sum.add(corner.clone().cross(cycle(corners, index + 1))),
    new Vector3(),
  );
}

function smoothNormals(shape: Shape): Map<string, Vector3> {
  const normals = new Map<string, Vector3>();
  for (const face of shape.filter((face) => face.smooth)) {
    for (const key of face.corners.map(keyOf)) {
      normals.set(key, areaNormal(face).add(normals.get(key) ?? new Vector3()));
    }
  }
  return normals;
}

/** Four joints and four byte weights. The first takes up the rounding, since glTF wants a sum of exactly 255. */
function packInfluences(influences: Influences): Pick<Vertex, 'joints' | 'weights'> {
  const used = influences
    .map(([joint, weight]) => ({ joint, weight: Math.round(weight * 255) }))
    .filter(({ weight }) => weight > 0);
  const excess = used.reduce((sum, { weight }) => sum + weight, -255);
  return {
    joints: times(4, (slot) => used[slot]?.joint ?? 0),
    weights: times(4, (slot) => (used[slot]?.weight ?? 0) - (slot === 0 ? excess : 0)),
  };
}

/** Three vertices for each triangle. */
function triangulate({ shape, influences }: Piece, withNormals: boolean): Vertex[] {
  const steps = influences ? SKIN_STEPS_PER_METRE : STEPS_PER_METRE;
  const shared = smoothNormals(shape);
  return shape.flatMap((face) => {
    const normalAt = (corner: Vector3): Vector3 => (face.smooth && shared.get(keyOf(corner))) || areaNormal(face);
    const vertices = face.corners.map((corner) => ({
      position: snapped(corner.toArray(), steps),
      normal: withNormals ? snapped(normalAt(corner).normalize().toArray(), NORMAL_STEPS) : [],
      color: [...new Color(face.color).toArray(), 1].map((channel) => Math.round(channel * 255)),
      ...packInfluences(influences?.(corner) ?? []),
    }));
    return times(vertices.length - 2, (fan) => [0, fan + 1, fan + 2].map((index) => cycle(vertices, index))).flat();
  });
}

function weld(corners: readonly Vertex[]): { vertices: Vertex[]; indices: number[] } {
  const vertices: Vertex[] = [];
  const known = new Map<string, number>();
  const indices = corners.map((vertex) => {
    const key = JSON.stringify(vertex);
    const index = known.get(key) ?? vertices.push(vertex) - 1;
    known.set(key, index);
    return index;
  });
  return { vertices, indices };
}

export function createAccessor(document: Document, type: GLTF.AccessorType, values: TypedArray): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor().setType(type).setArray(values).setBuffer(buffer);
}

function createPrimitive(document: Document, { material, pieces, emissive = 0 }: Layer): Primitive {
  // glTF shades a mesh without normals flat, and it is under half the size.
  const withNormals = pieces.some(({ shape }) => shape.some((face) => face.smooth));
  const { vertices, indices } = weld(pieces.flatMap((piece) => triangulate(piece, withNormals)));
  const floats = (key: keyof Vertex): Accessor =>
    createAccessor(document, 'VEC3', new Float32Array(vertices.flatMap((vertex) => vertex[key])));
  const bytes = (key: keyof Vertex): Accessor =>
    createAccessor(document, 'VEC4', new Uint8Array(vertices.flatMap((vertex) => vertex[key])));
  const { r, g, b } = new Color(emissive);
  const primitive = document
    .createPrimitive()
    .setMaterial(
      document.createMaterial(material).setMetallicFactor(0).setRoughnessFactor(0.9).setEmissiveFactor([r, g, b]),
    )
    .setIndices(createAccessor(document, 'SCALAR', new Uint16Array(indices)))
    .setAttribute('POSITION', floats('position'))
    .setAttribute('COLOR_0', bytes('color').setNormalized(true));
  if (withNormals) primitive.setAttribute('NORMAL', floats('normal'));
  if (pieces.some((piece) => piece.influences)) {
    primitive.setAttribute('JOINTS_0', bytes('joints')).setAttribute('WEIGHTS_0', bytes('weights').setNormalized(true));
  }
  return primitive;
}

export function createMesh(document: Document, layers: readonly Layer[]): Mesh {
  const mesh = document.createMesh();
  for (const layer of layers) mesh.addPrimitive(createPrimitive(document, layer));
  return mesh;
}

/** A model that does not move. Faces of a colour in LIGHTS shine with it. */
export function staticModel(shapes: readonly Shape[]): Document {
  const faces = shapes.flat();
  const painted = faces.filter((face) => !LIGHTS.includes(face.color));
  const glows = LIGHTS.map((emissive): Layer => {
    // Painted black, or the lamp beside a flame would wash it out to white.
    const shape = faces.flatMap((face) => (face.color === emissive ? [{ ...face, color: 0 }] : []));
    return { material: 'glow', pieces: [{ shape }], emissive };
  });
  const layers = [{ material: 'paint', pieces: [{ shape: painted }] }, ...glows].filter(({ pieces }) =>
    pieces.some(({ shape }) => shape.length > 0),
  );
  const document = new Document();
  const node = document.createNode('model').setMesh(createMesh(document, layers));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return document;
}
