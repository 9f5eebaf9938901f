// A kit of 150 models of about 760 triangles each. They are saved as a modelling program would: with normals, floats
// that are not rounded, and one palette image that each file holds a copy of.

import { Document, NodeIO } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { Vector3 } from 'three';
import { createAccessor } from '../../games/darkwind/art/glb.ts';
import { Dice } from '../../games/darkwind/art/scenery/dice.ts';
import {
  around,
  box,
  cycle,
  drum,
  ellipsoid,
  lathe,
  place,
  type Shape,
  times,
} from '../../games/darkwind/art/shapes.ts';

export const KIT_MODELS = 150;

const WALLS = [0xe8dcc0, 0xd9b99b, 0xc9d1c2, 0xdcc27a, 0xc98f7a];
const ROOFS = [0x9c4a38, 0x4d5a6b, 0x7a5a3a];
const LEAVES = [0x4f7d3a, 0x6b8f3a, 0xb5863a];
const [TIMBER, STONE, GLASS, IRON, WOOD] = [0x4a3626, 0x8f8d88, 0x2f4858, 0x33343a, 0x9a7348];
const PALETTE = [...WALLS, ...ROOFS, ...LEAVES, TIMBER, STONE, GLASS, IRON, WOOD];
const SWATCH_PIXELS = 16;

function window(x: number, y: number, z: number): Shape {
  return [
    ...box([x, y - 0.48, z], [0.84, 0.08, 0.2], STONE),
    ...box([x, y, z], [0.7, 0.9, 0.08], TIMBER),
    ...box([x, y, z + 0.02], [0.54, 0.74, 0.08], GLASS),
  ];
}

function house(dice: Dice): Shape {
  const [half, storey, storeys] = [dice.between(1.5, 1.9), dice.between(2.1, 2.6), dice.pick([1, 2, 2, 3])];
  const top = storeys * storey;
  const side = times(storeys, (level) => [
    ...window(-half / 2, (level + 0.55) * storey, half),
    ...window(half / 2, (level + 0.55) * storey, half),
    ...box([0, (level + 1) * storey, half], [2 * half, 0.16, 0.14], TIMBER),
  ]).flat();
  const [rise, color] = [dice.between(1.3, 2.2), dice.pick(ROOFS)];
  const courses = times(5, (course) =>
    drum(
      [0, top + (rise * course) / 5, 0],
      1.62 * half * (1 - course / 5),
      rise / 5,
      4,
      color,
      1.5 * half * (0.8 - course / 5) + 0.02,
    ),
  ).flat();
  return [
    ...box([0, top / 2, 0], [2 * half, top, 2 * half], dice.pick(WALLS)),
    ...box([0, 0.2, 0], [2 * half + 0.16, 0.4, 2 * half + 0.16], STONE),
    ...around(4, [...side, ...box([half, top / 2, half], [0.2, top, 0.2], TIMBER)]),
    ...place(courses, [0, 0, 0], [0, 45, 0]),
    ...box([half / 2, top + rise / 2, half / 3], [0.4, rise, 0.4], STONE),
  ];
}

function tower(dice: Dice): Shape {
  const [radius, height] = [dice.between(1.3, 1.8), dice.between(6, 11)];
  const profile = times(9, (ring) => [radius * (1 - 0.02 * ring + 0.04 * (ring % 2)), (height * ring) / 8] as const);
  return [
    ...lathe(profile, 18, dice.pick([STONE, ...WALLS])),
    ...around(9, box([0, height + 0.2, 0.8 * radius], [0.5, 0.5, 0.25], STONE)),
    ...around(
      4,
      [0.35, 0.7].flatMap((share) => window(0, share * height, radius * (1.02 - 0.16 * share))),
    ),
    ...drum([0, height, 0], 0.72 * radius, dice.between(2, 3), 18, dice.pick(ROOFS), 0.02),
  ];
}

function tree(dice: Dice): Shape {
  const [height, color] = [dice.between(2.2, 3.4), dice.pick(LEAVES)];
  const crown = times(5, () => {
    const [[x, , z], radius] = [dice.spot(0.9), dice.between(0.8, 1.3)];
    return ellipsoid([x, height + dice.between(0, 1.4), z], [radius, 0.85 * radius, radius], 11, color);
  });
  return dice.roughen([...drum([0, 0, 0], 0.28, height, 9, TIMBER, 0.16), ...crown.flat()], 0.06);
}

function barrels(dice: Dice): Shape {
  const heights = [0, 0, 0.2, 0.27, 0.55, 0.83, 0.9, 1.1, 1.1];
  const profile = [0, 0.36, 0.43, 0.44, 0.47, 0.44, 0.43, 0.36, 0].map(
    (radius, ring) => [radius, cycle(heights, ring)] as const,
  );
  const barrel = lathe(profile, 14, (row) => (row === 2 || row === 5 ? IRON : WOOD));
  return [
    ...times(3, () => place(barrel, dice.spot(1.4))),
    ...times(4, () => place(box([0, 0.4, 0], [0.8, 0.8, 0.8], WOOD), dice.spot(1.4), [0, dice.between(0, 90), 0])),
  ].flat();
}

function paletteImage(): Uint8Array {
  const png = new PNG({ width: PALETTE.length * SWATCH_PIXELS, height: SWATCH_PIXELS });
  for (let pixel = 0; pixel < png.width * png.height; pixel++)
    png.data.writeUInt32BE(cycle(PALETTE, Math.floor(pixel / SWATCH_PIXELS)) * 256 + 255, 4 * pixel);
  return PNG.sync.write(png);
}

/** `variant` gives it a material that needs a shader of its own. */
function toDocument(shape: Shape, image: Uint8Array, variant: number): Document {
  const [positions, normals, uvs, indices]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (const { corners, color } of shape) {
    const first = positions.length / 3;
    const normal = corners.reduce(
      (sum, at, index) => sum.add(at.clone().cross(cycle(corners, index + 1))),
      new Vector3(),
    );
    for (const [index, corner] of corners.entries()) {
      positions.push(...corner.toArray());
      normals.push(...normal.normalize().toArray());
      uvs.push((PALETTE.indexOf(color) + 0.5) / PALETTE.length, 0.5);
      if (index >= 2) indices.push(first, first + index - 1, first + index);
    }
  }
  const document = new Document();
  const texture = document.createTexture('palette').setImage(image).setMimeType('image/png');
  const material = document.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0).setRoughnessFactor(0.8);
  if (variant & 1) material.setOcclusionTexture(texture);
  if (variant & 2) material.setMetallicRoughnessTexture(texture);
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(createAccessor(document, 'SCALAR', new Uint16Array(indices)))
    .setAttribute('POSITION', createAccessor(document, 'VEC3', new Float32Array(positions)))
    .setAttribute('NORMAL', createAccessor(document, 'VEC3', new Float32Array(normals)))
    .setAttribute('TEXCOORD_0', createAccessor(document, 'VEC2', new Float32Array(uvs)));
  const node = document.createNode('model').setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return document;
}

export interface KitModel {
  id: string;
  glb: Uint8Array;
  triangles: number;
}

/** Of those past KIT_MODELS, which no town has at first, every other one needs a new shader. */
export async function makeKit(count = KIT_MODELS): Promise<KitModel[]> {
  const [dice, image] = [new Dice(), paletteImage()];
  const kit: KitModel[] = [];
  while (kit.length < count) {
    const make = cycle([house, tree, house, barrels, house, tower], kit.length);
    const shape = make(dice);
    const variant = kit.length > KIT_MODELS && kit.length % 2 === 1 ? kit.length - KIT_MODELS : 0;
    const triangles = shape.reduce((sum, { corners }) => sum + corners.length - 2, 0);
    kit.push({
      id: `${make.name}-${kit.length}`,
      glb: await new NodeIO().writeBinary(toDocument(shape, image, variant)),
      triangles,
    });
  }
  return kit;
}
