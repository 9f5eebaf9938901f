// The bundled traveler's skeleton and face, dressed for a race.

import type { Document } from '@gltf-transform/core';
import type { Piece } from '../../darkwind/art/glb.ts';
import { box, cycle, ellipsoid, lathe, mirrored, place, type Shape, smooth, tube } from '../../darkwind/art/shapes.ts';
import { face } from '../../darkwind/art/traveler/face.ts';
import { dressed } from '../../darkwind/art/traveler/model.ts';
import { bind, fade, HEEL_Z, type Side, TOE_Z } from '../../darkwind/art/traveler/skeleton.ts';
import { GOLD, INK, WHITE } from './palette.ts';

const SIDES: readonly Side[] = ['left', 'right'];
const TORSO = fade('y', 0.8, 0.95, 'hips', 'chest');

const sided = (side: Side, shape: Shape): Shape => smooth(side === 'left' ? shape : mirrored(shape));
const girth = (shape: Shape): Shape => smooth(place(shape, [0, 0, 0], [0, 0, 0], [1, 1, 0.8]));
const onHead = (shape: Shape): Shape => place(shape, [0, 1.32, 0], [-38, 0, 0]);

/** What takes the coat's colour. */
function suit(): Piece[] {
  // biome-ignore format: one profile a line
  const [helmet, jacket, sleeve, leg] = [
    lathe([[0.2, 0.02], [0.19, 0.1], [0.13, 0.19], [0, 0.23]], 12, WHITE),
    lathe([[0, 0.62], [0.165, 0.66], [0.155, 0.79], [0.175, 0.95], [0.155, 1.07], [0.06, 1.14]], 10, WHITE),
    tube([[0.15, 1.08, 0, 0.045], [0.205, 0.97, 0, 0.058], [0.25, 0.86, 0.005, 0.054], [0.3, 0.768, 0.128, 0.046]], 7, WHITE),
    lathe([[0.05, 0.1], [0.06, 0.3], [0.066, 0.39], [0.076, 0.48], [0.084, 0.7]], 7, 0xa8a8a8),
  ];
  return [
    ...bind('head', smooth(onHead(helmet))),
    ...bind(TORSO, girth(jacket)),
    ...SIDES.flatMap((side) => [
      ...bind(fade('y', 0.84, 0.9, `forearm_${side}`, `arm_${side}`), sided(side, sleeve)),
      ...bind(fade('y', 0.32, 0.46, `shin_${side}`, `thigh_${side}`), sided(side, place(leg, [0.09, 0, 0]))),
    ]),
  ];
}

function trimmings(): Piece[] {
  // biome-ignore format: one profile a line
  const [brim, belt, collar, scarf] = [
    lathe([[0, -0.03], [0.205, -0.03], [0.215, 0], [0.2, 0.03]], 12, WHITE),
    lathe([[0.15, 0.74], [0.17, 0.75], [0.168, 0.8], [0.15, 0.81]], 10, INK),
    lathe([[0.1, 1.08], [0.14, 1.12], [0.1, 1.17]], 10, GOLD),
    tube([[0.04, 1.13, -0.09, 0.04, 0.02], [0.07, 1, -0.19, 0.055, 0.012], [0.1, 0.8, -0.24, 0.06, 0.012], [0.12, 0.62, -0.27, 0]], 4, GOLD),
  ];
  const crest = ellipsoid([0, 0.09, 0], [0.035, 0.17, 0.2], 8, WHITE);
  const shoe = ellipsoid([0.09, 0.07, (HEEL_Z + TOE_Z) / 2], [0.075, 0.07, 0.14], 8, (row) =>
    cycle([INK, WHITE], Math.sign(row)),
  );
  const glove = ellipsoid([0.315, 0.745, 0.165], [0.058, 0.058, 0.064], 7, WHITE);
  return [
    ...bind('head', smooth(onHead(brim)), smooth(onHead(crest))),
    ...bind(TORSO, girth(belt), smooth(collar), box([0, 0.94, 0.135], [0.15, 0.13, 0.02], WHITE)),
    ...bind(fade('y', 0.9, 1.12, fade('y', 0.6, 0.9, 'cloak_hem', 'cloak'), 'chest'), smooth(scarf)),
    ...SIDES.flatMap((side) => [
      ...bind(`foot_${side}`, sided(side, shoe)),
      ...bind(`hand_${side}`, sided(side, glove)),
    ]),
  ];
}

export function runner(): Document {
  return dressed([
    { material: 'suit', pieces: suit() },
    { material: 'paint', pieces: [...trimmings(), ...face()] },
  ]);
}
