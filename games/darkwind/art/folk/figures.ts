// The people of the mere. Each stands on the origin and faces +Z.

import { box, drum, ellipsoid, lathe, mirrored, paired, place, type Shape, type Triple, tube } from '../shapes.ts';
import { BRASS, CREAM, DARK_LEATHER, INK, LEATHER, SKIN, TROUSERS } from '../traveler/palette.ts';

export const LIMBS = ['body', 'head', 'arm_left', 'arm_right', 'leg_left', 'leg_right'] as const;
export type Limb = (typeof LIMBS)[number];

/** Each limb's shape, about the point that it turns on, and where that point is. */
export type Figure = Record<Limb, { pivot: Triple; shape: Shape }>;

interface Looks {
  /** The coat's radius at the belly. */
  readonly girth: number;
  readonly coat: number;
  readonly trim: number;
  /** Hair and hat, round the head's pivot. */
  readonly headwear: Shape;
  /** Round the right hand. */
  readonly held?: Shape;
}

function figure({ girth, coat, trim, headwear, held = [] }: Looks): Figure {
  // biome-ignore format: a profile reads best as a row
  const body = lathe([
    [0, -0.2], [girth + 0.04, -0.24], [girth + 0.035, -0.17], [girth, 0.2], [girth - 0.05, 0.48],
    [0.13, 0.6], [0.15, 0.68], [0, 0.68],
  ], 8, (row) => (row === 1 || row > 4 ? trim : coat));
  // biome-ignore format: as above
  const sleeve = tube([[0.07, -0.42, 0.1, 0.075], [0.07, -0.25, 0.02, 0.075], [0, 0, 0, 0.08], [-0.04, 0.05, 0, 0]], 5, coat);
  const buttons = [-0.05, 0.08, 0.21].flatMap((y) => box([0, y, girth + 0.02 - 0.09 * y], [0.04, 0.04, 0.03], BRASS));
  const hand: Triple = [0.07, -0.46, 0.12];
  const arm = [...sleeve, ...ellipsoid(hand, [0.06, 0.065, 0.06], 5, SKIN)];
  const leg = [
    ...drum([0, -0.4, 0], 0.075, 0.4, 5, TROUSERS),
    ...drum([0, -0.66, 0], 0.08, 0.3, 5, DARK_LEATHER, 0.095),
    ...box([0, -0.62, 0.06], [0.14, 0.08, 0.24], DARK_LEATHER),
  ];
  const head = [
    ...ellipsoid([0, 0.14, 0.02], [0.16, 0.16, 0.155], 8, SKIN),
    ...ellipsoid([0, 0.125, 0.18], [0.03, 0.03, 0.035], 4, 0xe8a084),
    ...paired(box([0.06, 0.165, 0.158], [0.028, 0.04, 0.02], INK)),
    ...headwear,
  ];
  const shoulder = girth - 0.03;
  return {
    body: { pivot: [0, 0.66, 0], shape: [...body, ...buttons] },
    head: { pivot: [0, 1.3, 0], shape: head },
    arm_left: { pivot: [shoulder, 1.14, 0], shape: arm },
    arm_right: { pivot: [-shoulder, 1.14, 0], shape: mirrored([...arm, ...place(held, hand)]) },
    leg_left: { pivot: [0.11, 0.66, 0], shape: leg },
    leg_right: { pivot: [-0.11, 0.66, 0], shape: leg },
  };
}

/** Osk: stout, in yellow oilskins and a sou'wester, with a white beard and a boathook. */
export function ferryman(): Figure {
  const [oilskin, whiskers] = [0xe0a92e, 0xeeeae2];
  // biome-ignore format: one limb a line
  const [hat, beard, hook] = [
    lathe([[0, 0.02], [0.3, -0.04], [0.17, 0.06], [0.14, 0.17], [0, 0.21]], 8, oilskin),
    tube([[0, -0.24, 0.22, 0], [0, -0.08, 0.17, 0.12, 0.08], [0, 0.06, 0.08, 0.17, 0.12], [0, 0.1, 0.06, 0.15, 0.1]], 6, whiskers),
    tube([[0, 1.2, 0, 0.025], [0, 1.36, 0.02, 0.02], [0, 1.4, 0.12, 0.018], [0, 1.28, 0.18, 0]], 4, BRASS),
  ];
  return figure({
    girth: 0.3,
    coat: oilskin,
    trim: 0x2f4a6a,
    headwear: [
      ...place(hat, [0, 0.26, -0.01], [-16, 0, 0]),
      ...beard,
      ...paired(box([0.065, 0.205, 0.155], [0.08, 0.025, 0.04], whiskers)),
    ],
    held: [...drum([0, -0.55, 0], 0.022, 1.8, 4, LEATHER), ...hook],
  });
}

/** Wren: slight, in a blue jersey and a red cap, with a long plait. */
export function keeper(): Figure {
  const [hair, wool] = [0xb5542a, 0xb83c3c];
  // biome-ignore format: one limb a line
  const [cap, plait] = [
    lathe([[0.175, 0], [0.18, 0.05], [0.12, 0.15], [0.02, 0.18], [0.05, 0.23], [0, 0.27]], 8, (row) => (row < 3 ? wool : CREAM)),
    tube([[0.13, -0.35, 0.2, 0], [0.14, -0.15, 0.16, 0.04], [0.13, 0.08, 0, 0.05]], 4, hair),
  ];
  return figure({
    girth: 0.21,
    coat: 0x3f62a0,
    trim: CREAM,
    headwear: [
      ...place(cap, [0, 0.22, 0], [-14, 0, 0]),
      ...ellipsoid([0, 0.14, -0.04], [0.18, 0.17, 0.16], 6, hair),
      ...plait,
    ],
  });
}
