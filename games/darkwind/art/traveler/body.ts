// The tunic, the limbs and what hangs from the belt. Limbs are modelled on the left and mirrored.

import type { Piece } from '../glb.ts';
import { box, cycle, ellipsoid, lathe, mirrored, place, type Shape, smooth, tube, warp } from '../shapes.ts';
import { BRASS, CREAM, DARK_LEATHER, LEATHER, PALE_LEATHER, TROUSERS, TUNIC } from './palette.ts';
import { bind, fade, HEEL_Z, restPosition, type Side, TOE_Z } from './skeleton.ts';

const TORSO_BINDING = fade('y', 0.8, 0.95, 'hips', 'chest');
const SKIRT_BINDING = fade('y', 0.46, 0.76, fade('x', -0.08, 0.08, 'thigh_right', 'thigh_left'), TORSO_BINDING);

/** A band round the body, which is wider than it is deep. */
function girth(profile: [number, number][], color: number): Shape {
  return smooth(place(lathe(profile, 10, color), [0, 0, 0], [0, 0, 0], [1, 1, 0.8]));
}

function torso(): Piece[] {
  // biome-ignore format: one profile a line
  const [hem, tunic, belt] = [
    girth([[0, 0.66], [0.205, 0.56], [0.2, 0.595]], CREAM),
    girth([[0.2, 0.595], [0.178, 0.69], [0.148, 0.79], [0.162, 0.93], [0.15, 1.05], [0.06, 1.14]], TUNIC),
    girth([[0.15, 0.755], [0.168, 0.76], [0.162, 0.815], [0.14, 0.82]], DARK_LEATHER),
  ];
  const strap = warp(
    girth(
      [
        [0.172, -0.02],
        [0.172, 0.02],
      ],
      LEATHER,
    ),
    (point) => point.setY(point.y + 0.93 - 0.85 * point.x),
  );
  const buckle = box([0, 0.787, 0.133], [0.06, 0.062, 0.018], BRASS);
  return [...bind(SKIRT_BINDING, hem, tunic), ...bind(TORSO_BINDING, belt, strap, buckle)];
}

function satchel(): Piece[] {
  const bag = [
    ...box([0, 0, 0], [0.19, 0.15, 0.07], LEATHER),
    ...box([0, 0.042, 0.004], [0.2, 0.085, 0.082], PALE_LEATHER),
    ...box([0, 0, 0.046], [0.03, 0.045, 0.01], BRASS),
  ];
  return bind('hips', place(bag, [0.215, 0.68, 0.035], [-10, 72, 0]));
}

function sided(side: Side, shape: Shape): Shape {
  return smooth(side === 'left' ? shape : mirrored(shape));
}

function arm(side: Side): Piece[] {
  const sleeve = tube(
    [
      [0.16, 1.07, 0, 0.04],
      [0.205, 0.97, -0.005, 0.052],
      [0.25, 0.86, 0.005, 0.052],
      [0.283, 0.795, 0.085, 0.056],
      [0.285, 0.792, 0.09, 0.066],
      [0.3, 0.768, 0.128, 0.068],
      [0.297, 0.773, 0.12, 0.06],
      [0.302, 0.765, 0.133, 0],
    ],
    7,
    (row) => (row < 3 ? TUNIC : CREAM),
  );
  const { x, y, z } = restPosition('hand_right');
  const mitten = ellipsoid([-x, y, z], [0.048, 0.05, 0.056], 7, LEATHER);
  const thumb = ellipsoid([-x - 0.03, y + 0.028, z + 0.022], [0.02, 0.022, 0.028], 5, LEATHER);
  return [
    ...bind(fade('y', 0.84, 0.9, `forearm_${side}`, `arm_${side}`), sided(side, sleeve)),
    ...bind(`hand_${side}`, sided(side, mitten), sided(side, thumb)),
  ];
}

function leg(side: Side): Piece[] {
  const { x } = restPosition('foot_left');
  // biome-ignore format: one profile a line
  const [trousers, shaft] = [
    lathe([[0.052, 0.3], [0.062, 0.39], [0.07, 0.48], [0.074, 0.68]], 7, TROUSERS),
    lathe([[0.056, 0.05], [0.052, 0.13], [0.062, 0.25], [0.076, 0.25], [0.082, 0.325], [0.05, 0.32]], 7, (row) =>
      row < 2 ? LEATHER : PALE_LEATHER),
  ];
  const toe = tube(
    [
      [0, 0.045, HEEL_Z - 0.012, 0],
      [0, 0.045, HEEL_Z, 0.05, 0.055],
      [0, 0.048, 0.03, 0.062, 0.066],
      [0, 0.038, TOE_Z - 0.02, 0.062, 0.05],
      [0, 0.036, TOE_Z + 0.015, 0.04, 0.034],
      [0, 0.04, TOE_Z + 0.03, 0],
    ],
    8,
    (_, column) => cycle([DARK_LEATHER, LEATHER, LEATHER, LEATHER, LEATHER, LEATHER, LEATHER, DARK_LEATHER], column),
  );
  const foot = warp(toe, (point) => point.setY(Math.max(point.y, 0)));
  const fitted = (shape: Shape): Shape => sided(side, place(shape, [x, 0, 0]));
  return [
    ...bind(fade('y', 0.32, 0.46, `shin_${side}`, `thigh_${side}`), fitted(trousers)),
    ...bind(fade('y', 0.05, 0.17, `foot_${side}`, `shin_${side}`), fitted(shaft)),
    ...bind(`foot_${side}`, fitted(foot)),
  ];
}

export function body(): Piece[] {
  return [torso(), satchel(), arm('left'), arm('right'), leg('left'), leg('right')].flat();
}
