// Turns shapes into models that glow, repeat or scroll.

import { Document, type Mesh } from '@gltf-transform/core';
import { createAccessor, createMesh, type Layer } from '../../darkwind/art/glb.ts';
import type { Shape, Triple } from '../../darkwind/art/shapes.ts';
import { LIGHTS } from './palette.ts';

function meshOf(document: Document, shapes: readonly Shape[]): Mesh {
  const groups = new Map<number, Shape[number][]>();
  for (const face of shapes.flat()) {
    const emissive = LIGHTS.includes(face.color) ? face.color : 0;
    // What glows is painted black, or the sun would wash it out.
    groups.set(emissive, [...(groups.get(emissive) ?? []), emissive ? { ...face, color: 0 } : face]);
  }
  const layers = [...groups].map(
    ([emissive, shape]): Layer => ({ material: emissive ? 'glow' : 'paint', pieces: [{ shape }], emissive }),
  );
  return createMesh(document, layers);
}

/** One mesh, shown at each of the spots. */
export function model(shapes: readonly Shape[], spots: readonly Triple[] = [[0, 0, 0]]): Document {
  const document = new Document();
  const mesh = meshOf(document, shapes);
  const scene = document.createScene();
  for (const spot of spots) {
    const node = document.createNode().setMesh(mesh);
    scene.addChild(node.setTranslation([...spot]));
  }
  document.getRoot().setDefaultScene(scene);
  return document;
}

/** Its clip `scroll` moves the marks along -Z at 1 m/s. They repeat every `pitch` metres, so it loops. */
export function scrolling(shapes: readonly Shape[], marks: readonly Shape[], pitch: number): Document {
  const document = model(shapes);
  const node = document.createNode('marks').setMesh(meshOf(document, marks));
  document.getRoot().getDefaultScene()?.addChild(node);
  const sampler = document
    .createAnimationSampler()
    .setInput(createAccessor(document, 'SCALAR', new Float32Array([0, pitch])))
    .setOutput(createAccessor(document, 'VEC3', new Float32Array([0, 0, 0, 0, 0, -pitch])));
  const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath('translation');
  document.createAnimation('scroll').addSampler(sampler).addChannel(channel.setSampler(sampler));
  return document;
}
