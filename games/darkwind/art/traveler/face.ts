import { Vector3 } from 'three';
import type { Piece } from '../glb.ts';
import { ellipsoid, loft, paired, type Shape, smooth, type Triple, TURN, times, tube } from '../shapes.ts';
import { BLUSH, HAIR, INK, SKIN } from './palette.ts';
import { bind } from './skeleton.ts';

const CENTER: Triple = [0, 1.295, 0.02];
const RADII: Triple = [0.158, 0.152, 0.15];

/** The point `lift` in front of the face, at a distance across and up from its middle. */
function onFace(x: number, y: number, lift: number): Vector3 {
  const depth = Math.sqrt(Math.max(0, 1 - (x / RADII[0]) ** 2 - (y / RADII[1]) ** 2));
  return new Vector3(x, y, depth * RADII[2] + lift).add(new Vector3(...CENTER));
}

function oval(x: number, y: number, width: number, height: number, lift: number, color: number): Shape {
  const outline = times(9, (point) =>
    onFace(x + width * Math.sin((TURN * point) / 8), y - height * Math.cos((TURN * point) / 8), lift),
  );
  return loft([outline, outline.map(() => onFace(x, y, lift))], color);
}

/** A brush stroke, centred on (x, y). A positive `arch` lifts its middle. */
function stroke(x: number, y: number, width: number, arch: number, color: number): Shape {
  const edge = (side: number): Vector3[] =>
    times(5, (point) => {
      const along = point / 2 - 1;
      const fullness = 1 - along * along;
      return onFace(x + along * width, y + arch * fullness + side * (0.001 + 0.003 * fullness), 0.002);
    });
  return loft([edge(-1), edge(1)], color);
}

/** A lock of the fringe, from under the hood down to its tip. */
function lock(rootX: number, tipX: number, tipY: number): Shape {
  const tip = onFace(tipX, tipY, 0.012);
  const middle = onFace((rootX + 2 * tipX) / 3, (tipY + 0.125) / 2, 0.012);
  const root = onFace(rootX, 0.148, 0.02);
  return tube(
    [
      [tip.x, tip.y, tip.z, 0],
      [middle.x, middle.y, middle.z, 0.04, 0.018],
      [root.x, root.y, root.z, 0.05, 0.03],
    ],
    4,
    HAIR,
  );
}

export function face(): Piece[] {
  const features = [
    ...paired(oval(0.06, -0.004, 0.018, 0.027, 0.002, INK)),
    ...[-0.054, 0.066].flatMap((x) => oval(x, 0.007, 0.006, 0.007, 0.004, 0xffffff)),
    ...paired(oval(0.092, -0.048, 0.021, 0.012, 0.001, BLUSH)),
    ...paired(stroke(0.062, 0.04, 0.022, 0.006, HAIR)),
  ];
  const fringe = [
    lock(-0.05, -0.135, -0.03),
    lock(-0.01, -0.075, 0.058),
    lock(0.03, -0.012, 0.045),
    lock(0.045, 0.07, 0.066),
    lock(0.06, 0.137, -0.02),
  ].flat();
  const nose = ellipsoid(onFace(0, -0.03, -0.003).toArray(), [0.017, 0.014, 0.018], 6, SKIN);
  return bind('head', smooth(ellipsoid(CENTER, RADII, 14, SKIN)), smooth(nose), smooth(features), fringe);
}

const SMILE = { x: 0.004, y: -0.062, width: 0.024, arch: -0.011 };

export function mouth(): Piece[] {
  return bind('head', smooth(stroke(SMILE.x, SMILE.y, SMILE.width, SMILE.arch, 0x8c4038)));
}

/** Where a point of the mouth is when that is wide open: the lower lip drops, and the upper one straightens. */
export function gape(point: Vector3): Vector3 {
  const [x, y] = [point.x - CENTER[0], point.y - CENTER[1]];
  const fullness = Math.max(1 - ((x - SMILE.x) / SMILE.width) ** 2, 0);
  const isLower = y < SMILE.y + SMILE.arch * fullness;
  return onFace(x, y + (isLower ? -0.028 : 0.01) * Math.sqrt(fullness), 0.004);
}
