// A critter as a VRM 1.0 file: toon materials, eyes that blink, a mouth that opens, ears and a tail that swing, and no clips.

import { Document, type Mesh } from '@gltf-transform/core';
import { Color, type Vector3 } from 'three';
import { createMesh, rounded } from '../glb.ts';
import { addMorph } from '../morphs.ts';
import { addSprings, type Chain, createRig, extend, shadeAsToon } from '../rig.ts';
import { bonesOf, type Critter, EYE_Y, faceOf, type Joint, LIPS_Y, peltOf } from './figure.ts';

const DARK = 0x2a2028;
/** What is left of an eye's height when it is shut. */
const SHUT = 0.12;
/** How many times taller the mouth is when it is wide open. */
const GAPE = 7;

function paint(mesh: Mesh, colors: Record<string, number>): Mesh {
  for (const primitive of mesh.listPrimitives()) {
    primitive.getAttribute('COLOR_0')?.dispose();
    const material = primitive.getMaterial();
    const { r, g, b } = new Color(colors[material?.getName() ?? '']);
    material?.setBaseColorFactor([rounded(r), rounded(g), rounded(b), 1]);
  }
  return mesh;
}

function faceMesh(document: Document, critter: Critter): Mesh {
  const mesh = createMesh(document, [{ material: 'dark', pieces: faceOf(critter) }]);
  const isEye = ({ y }: Vector3): boolean => y > (EYE_Y + LIPS_Y) / 2;
  addMorph(document, mesh, 'blink', (point) => (isEye(point) ? point.setY(EYE_Y + (point.y - EYE_Y) * SHUT) : point));
  return addMorph(document, mesh, 'aa', (point) =>
    isEye(point) ? point : point.setY(LIPS_Y + (point.y - LIPS_Y) * GAPE),
  );
}

export function critterModel(name: string, critter: Critter): Document {
  const document = new Document();
  const { nodes, skin } = createRig(document, bonesOf(critter));
  const show = (node: string, mesh: Mesh) => {
    const painted = paint(mesh, { fur: critter.fur, pale: critter.pale, dark: DARK, coat: 0xffffff });
    const shown = document.createNode(node).setMesh(painted).setSkin(skin);
    document.getRoot().getDefaultScene()?.addChild(shown);
    return shown;
  };
  const layers = Object.entries(peltOf(critter)).map(([material, pieces]) => ({ material, pieces }));
  show('body', createMesh(document, layers));
  const face = show('face', faceMesh(document, critter));

  const chain = (root: 'tail' | `${'left' | 'right'}Ear`, stiffness: number, gravityPower: number): Chain => ({
    joints: [nodes[root], nodes[`${root}Middle`], nodes[`${root}Tip`]],
    ...{ stiffness, gravityPower, dragForce: 0.3 },
  });
  const ears = [chain('leftEar', critter.ear.stiffness, 0.1), chain('rightEar', critter.ear.stiffness, 0.1)];
  addSprings(document, [...ears, chain('tail', 0.9, 0.25)], nodes.hips, 0.1);

  const bones = (Object.keys(nodes) as Joint[]).filter((joint) => !/tail|Ear/.test(joint));
  extend(document, 'VRMC_vrm', (index) => ({
    meta: { name, authors: ['Darkwind'], licenseUrl: 'https://vrm.dev/licenses/1.0/', avatarPermission: 'everyone' },
    humanoid: { humanBones: Object.fromEntries(bones.map((joint) => [joint, { node: index(nodes[joint]) }])) },
    expressions: {
      preset: Object.fromEntries(
        ['blink', 'aa'].map((preset, target) => [
          preset,
          { morphTargetBinds: [{ node: index(face), index: target, weight: 1 }] },
        ]),
      ),
    },
  }));
  shadeAsToon(document, (material, color) => ({
    shadeColorFactor: color.slice(0, 3).map((channel) => rounded(channel * 0.4)),
    ...(material !== 'dark' && {
      outlineWidthMode: 'worldCoordinates',
      outlineWidthFactor: 0.006,
      outlineColorFactor: [0.06, 0.04, 0.05],
    }),
  }));
  return document;
}
