import type { Document, Mesh } from '@gltf-transform/core';
import { Vector3 } from 'three';
import { createAccessor, rounded } from './glb.ts';
import { times } from './shapes.ts';

/** Gives a mesh one more morph target. `move` says where each vertex then is. */
export function addMorph(document: Document, mesh: Mesh, name: string, move: (point: Vector3) => Vector3): Mesh {
  for (const primitive of mesh.listPrimitives()) {
    const positions = primitive.getAttribute('POSITION')?.getArray() ?? [];
    const moves = times(positions.length / 3, (vertex) => {
      const point = new Vector3().fromArray(positions, 3 * vertex);
      return move(point.clone()).sub(point).toArray().map(rounded);
    });
    const target = document.createPrimitiveTarget(name);
    primitive.addTarget(
      target.setAttribute('POSITION', createAccessor(document, 'VEC3', Float32Array.from(moves.flat()))),
    );
  }
  return mesh;
}
