// Animals in coats, which players can be. Each stands on the origin in a T-pose, and faces +Z.

import type { Piece } from '../glb.ts';
import type { Bones } from '../rig.ts';
import { ellipsoid, lathe, mirrored, paired, place, type Shape, smooth, type Triple, tube } from '../shapes.ts';
import { binder } from '../weights.ts';

export interface Critter {
  readonly fur: number;
  readonly pale: number;
  /** Metres: the radius of its belly, and how far its snout stands out. */
  readonly girth: number;
  readonly snout: number;
  readonly ear: { length: number; width: number; stiffness: number };
  readonly tail: { length: number; radius: number };
}

export const CRITTERS = {
  fox: {
    fur: 0xe07a2e,
    pale: 0xfdf0dc,
    girth: 0.16,
    snout: 0.13,
    ear: { length: 0.2, width: 0.07, stiffness: 5 },
    tail: { length: 0.6, radius: 0.11 },
  },
  hare: {
    fur: 0xcdb79e,
    pale: 0xfffaf0,
    girth: 0.15,
    snout: 0.06,
    ear: { length: 0.4, width: 0.055, stiffness: 1.6 },
    tail: { length: 0.16, radius: 0.08 },
  },
  bear: {
    fur: 0x7a5136,
    pale: 0xe3c49a,
    girth: 0.22,
    snout: 0.09,
    ear: { length: 0.11, width: 0.065, stiffness: 6 },
    tail: { length: 0.12, radius: 0.05 },
  },
  dormouse: {
    fur: 0x9a97a8,
    pale: 0xf6cfd0,
    girth: 0.14,
    snout: 0.12,
    ear: { length: 0.22, width: 0.11, stiffness: 4 },
    tail: { length: 0.7, radius: 0.022 },
  },
} satisfies Record<string, Critter>;

/** Each material has one colour, since MToon takes none from vertices. */
export type Pelt = Record<'fur' | 'pale' | 'dark' | 'coat', Piece[]>;

const SIDES = ['left', 'right'] as const;
type Side = (typeof SIDES)[number];
type Limb = 'UpperLeg' | 'LowerLeg' | 'Foot' | 'UpperArm' | 'LowerArm' | 'Hand' | 'Ear' | 'EarMiddle' | 'EarTip';
export type Joint = 'hips' | 'spine' | 'chest' | 'neck' | 'head' | 'tail' | 'tailMiddle' | 'tailTip' | `${Side}${Limb}`;

const WHITE = 0xffffff;
const SHOULDER_Y = 1;
const EAR_ROOT: Triple = [0.11, 1.39, -0.01];
const TAIL_ROOT: Triple = [0, 0.66, -0.1];
export const EYE_Y = 1.3;
/** Of the mouth's upper edge. */
export const LIPS_Y = 1.195;

const alongEar = ({ ear }: Critter, share: number, outward = 1): Triple => [
  outward * (EAR_ROOT[0] + 0.25 * ear.length * share),
  EAR_ROOT[1] + ear.length * share,
  EAR_ROOT[2],
];

const alongTail = ({ tail }: Critter, share: number): Triple => [
  0,
  TAIL_ROOT[1] - 0.3 * tail.length * share,
  TAIL_ROOT[2] - 0.04 * Math.sign(share) - tail.length * share,
];

/** Those that VRM knows have its names. */
export function bonesOf(critter: Critter): Bones<Joint> {
  const limbs = SIDES.flatMap((side) => {
    const out = side === 'left' ? 1 : -1;
    return Object.entries({
      UpperLeg: [[0.085 * out, 0.66, 0], 'hips'],
      LowerLeg: [[0.085 * out, 0.37, 0], `${side}UpperLeg`],
      Foot: [[0.085 * out, 0.08, 0], `${side}LowerLeg`],
      UpperArm: [[critter.girth * out, SHOULDER_Y, 0], 'chest'],
      LowerArm: [[(critter.girth + 0.2) * out, SHOULDER_Y, 0], `${side}UpperArm`],
      Hand: [[(critter.girth + 0.4) * out, SHOULDER_Y, 0], `${side}LowerArm`],
      Ear: [alongEar(critter, 0, out), 'head'],
      EarMiddle: [alongEar(critter, 0.5, out), `${side}Ear`],
      EarTip: [alongEar(critter, 1, out), `${side}EarMiddle`],
    }).map(([limb, bone]) => [side + limb, bone]);
  });
  return {
    hips: [[0, 0.7, 0]],
    spine: [[0, 0.78, 0], 'hips'],
    chest: [[0, 0.9, 0], 'spine'],
    neck: [[0, 1.06, 0], 'chest'],
    head: [[0, 1.12, 0], 'neck'],
    tail: [alongTail(critter, 0), 'hips'],
    tailMiddle: [alongTail(critter, 0.5), 'tail'],
    tailTip: [alongTail(critter, 1), 'tailMiddle'],
    ...Object.fromEntries(limbs),
  };
}

const binderOf = (critter: Critter) => binder(Object.keys(bonesOf(critter)) as Joint[]);
const ball = (center: Triple, radii: Triple, sides = 8): Shape => smooth(ellipsoid(center, radii, sides, WHITE));
const spun = (profile: [number, number][], sides: number): Shape => smooth(lathe(profile, sides, WHITE));

function limbsOf(critter: Critter, side: Side): Pelt {
  const { bind, fade } = binderOf(critter);
  const { girth, ear } = critter;
  const sided = (shape: Shape): Shape => (side === 'left' ? shape : mirrored(shape));
  const elbow = girth + 0.2;
  const arm =
    side === 'left'
      ? fade('x', elbow - 0.05, elbow + 0.05, 'leftUpperArm', 'leftLowerArm')
      : fade('x', -elbow - 0.05, -elbow + 0.05, 'rightLowerArm', 'rightUpperArm');
  const inEar = fade('y', alongEar(critter, 0.3)[1], alongEar(critter, 0.7)[1], `${side}Ear`, `${side}EarMiddle`);
  // biome-ignore format: one profile a line
  const [sleeve, leg, leaf] = [
    spun([[0, -0.06], [0.06, -0.01], [0.058, 0.14], [0.054, 0.2], [0.052, 0.26], [0.06, 0.35], [0, 0.35]], 8),
    spun([[0.045, 0.05], [0.05, 0.28], [0.058, 0.37], [0.07, 0.46], [0.085, 0.66], [0, 0.72]], 8),
    spun([[0, -0.2], [0.7, 0], [1, 0.3], [1, 0.5], [0.75, 0.75], [0, 1]], 8),
  ];
  const earOf = (size: number, ahead: number): Shape =>
    sided(place(leaf, [EAR_ROOT[0], EAR_ROOT[1], ahead], [0, 0, -14], [ear.width * size, ear.length * size, 0.025]));
  return {
    coat: bind(arm, sided(place(sleeve, [girth, SHOULDER_Y, 0], [0, 0, -90]))),
    fur: [
      ...bind(fade('y', 0.3, 0.44, `${side}LowerLeg`, `${side}UpperLeg`), sided(place(leg, [0.085, 0, 0]))),
      ...bind(inEar, earOf(1, EAR_ROOT[2])),
    ],
    pale: [
      ...bind(`${side}Hand`, sided(ball([girth + 0.4, SHOULDER_Y, 0], [0.062, 0.048, 0.052]))),
      ...bind(`${side}Foot`, sided(ball([0.085, 0.055, 0.045], [0.065, 0.055, 0.125]))),
      ...bind(inEar, earOf(0.72, EAR_ROOT[2] + 0.012)),
    ],
    dark: [],
  };
}

function trunkOf(critter: Critter): Pelt {
  const { bind, fade } = binderOf(critter);
  const { girth, snout, tail } = critter;
  const back = fade('y', 0.7, 0.84, 'hips', fade('y', 0.84, 0.98, 'spine', 'chest'));
  const skirt = fade('y', 0.45, 0.7, fade('x', -0.07, 0.07, 'rightUpperLeg', 'leftUpperLeg'), back);
  const inTail = fade('z', alongTail(critter, 0.7)[2], alongTail(critter, 0.3)[2], 'tailMiddle', 'tail');
  const brush = (...stations: [share: number, girth: number][]): Shape =>
    smooth(
      tube(
        stations.map(([share, part]) => [...alongTail(critter, share), part * tail.radius]),
        8,
        WHITE,
      ),
    );
  // biome-ignore format: one profile a line
  const coat = spun([[0, 0.62], [girth + 0.045, 0.55], [girth + 0.015, 0.7], [girth, 0.84], [girth - 0.005, 0.98], [0.07, 1.09], [0, 1.09]], 12);
  const buttons = [0.72, 0.82, 0.92].map((y) => ball([0, y, 0.82 * girth + 0.008], [0.017, 0.017, 0.012], 6));
  return {
    coat: bind(skirt, place(coat, [0, 0, 0], [0, 0, 0], [1, 1, 0.82])),
    fur: [
      ...bind('head', ball([0, 1.27, 0.01], [0.19, 0.165, 0.17], 14)),
      ...bind(inTail, brush([0.72, 0.9], [0.5, 1], [0.25, 0.75], [0, 0.35])),
    ],
    pale: [
      ...bind('head', ball([0, 1.215, 0.12], [0.095, 0.065, 0.03 + snout], 10)),
      ...bind('chest', ball([0, 1.08, 0.01], [0.125, 0.05, 0.115], 10)),
      ...bind(inTail, brush([1, 0], [0.88, 0.6], [0.72, 0.9])),
    ],
    dark: [...bind('head', ball([0, 1.232, 0.145 + snout], [0.026, 0.019, 0.018], 6)), ...bind(back, ...buttons)],
  };
}

export function peltOf(critter: Critter): Pelt {
  const parts = [trunkOf(critter), ...SIDES.map((side) => limbsOf(critter, side))];
  const all = (key: keyof Pelt): Piece[] => parts.flatMap((part) => part[key]);
  return { fur: all('fur'), pale: all('pale'), dark: all('dark'), coat: all('coat') };
}

/** The eyes and the mouth. */
export function faceOf(critter: Critter): Piece[] {
  const muzzle = 0.03 + critter.snout;
  const mouth = ball([0, LIPS_Y - 0.004, 0.12 + 0.55 * muzzle], [0.058, 0.004, 0.44 * muzzle]);
  return binderOf(critter).bind('head', paired(ball([0.075, EYE_Y, 0.157], [0.021, 0.031, 0.014])), mouth);
}
