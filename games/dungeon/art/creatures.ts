// The foes, and the two who live in the camp.

import {
  around,
  box,
  drum,
  ellipsoid,
  lathe,
  mirrored,
  paired,
  place,
  polygon,
  type Shape,
  type Triple,
  tube,
  twoSided,
} from '../../darkwind/art/shapes.ts';
import { flame, scaled, skull, spike } from './forms.ts';
import { shield, sword } from './gear.ts';
import {
  BASALT,
  BONE,
  CLAY,
  DARK_WOOD,
  GOLD,
  IRON,
  RUST,
  SHADOW,
  SHINES,
  STEEL,
  STRAW,
  VELVET,
  WOOD,
} from './palette.ts';
import type { Puppet } from './puppet.ts';

interface Build {
  /** About the ground, as the pivots are. */
  readonly body: Shape;
  readonly shoulder: Triple;
  /** The left one, about the shoulder. */
  readonly arm: Shape;
  /** What the arms hold, each modelled as if in the left. */
  readonly right?: Shape;
  readonly left?: Shape;
  /** One in a robe has none. */
  readonly legs?: { hip: Triple; shape: Shape };
}

function biped({ body, shoulder: [x, y, z], arm, right = [], left = [], legs }: Build): Puppet {
  const swing = (degrees: number) =>
    ({ idle: { rock: [degrees / 5, 0, 0] }, walk: { rock: [degrees, 0, 0] } }) as const;
  const puppet: Puppet = {
    body: { pivot: [0, 0, 0], shape: body, idle: { squash: 0.015 }, walk: { rock: [0, 6, 2] } },
    arm_left: { pivot: [x, y, z], shape: [...arm, ...left], ...swing(-22) },
    arm_right: { pivot: [-x, y, z], shape: mirrored([...arm, ...right]), ...swing(18) },
  };
  if (!legs) return puppet;
  const { hip, shape } = legs;
  return {
    ...puppet,
    leg_left: { pivot: hip, shape, walk: { rock: [30, 0, 0] } },
    leg_right: { pivot: [-hip[0], hip[1], hip[2]], shape, walk: { rock: [-30, 0, 0] } },
  };
}

export function ooze(): Puppet {
  const greens = [0x3c9c30, 0x58c038, 0x78dc48, 0x98ec60, 0xb8f484];
  // biome-ignore format: one profile a line
  const blob = lathe([[0.62, 0], [0.74, 0.22], [0.66, 0.6], [0.42, 0.92], [0.14, 1.06], [0, 1.22]], 9, (row) => greens[row] ?? 0);
  const eye = [
    ...ellipsoid([0.23, 0.64, 0.54], [0.15, 0.17, 0.12], 6, SHINES.white),
    ...box([0.21, 0.62, 0.66], [0.09, 0.13, 0.04], SHADOW),
    ...place(box([0, 0, 0], [0.32, 0.07, 0.14], 0x2c7428), [0.22, 0.79, 0.57], [0, 0, 20]),
  ];
  const shape = [...blob, ...paired(eye), ...box([0, 0.33, 0.68], [0.36, 0.1, 0.08], SHADOW)];
  return { body: { pivot: [0, 0, 0], shape, idle: { squash: 0.1 }, walk: { squash: 0.24 } } };
}

export function bat(): Puppet {
  const [fur, skin] = [0xb090d8, 0xff90b8];
  const body = [
    ...ellipsoid([0, 0, 0], [0.24, 0.26, 0.24], 6, fur),
    ...paired(spike([0.12, 0.16, 0], 0.09, 0.3, skin, [0, 0, -18])),
    ...paired(box([0.09, 0.05, 0.2], [0.08, 0.06, 0.05], SHINES.flame)),
    ...paired(spike([0.05, -0.06, 0.2], 0.025, 0.12, BONE, [180, 0, 0])),
  ];
  const wing = twoSided(
    polygon(
      [
        [0.35, 0.3, 0.1],
        [0, 0.08, 0],
        [0, -0.16, -0.1],
        [0.22, -0.06, -0.08],
        [0.38, -0.22, -0.14],
        [0.52, -0.02, -0.06],
        [0.82, -0.08, -0.08],
      ],
      skin,
    ),
  );
  const flying = (roll: number) => {
    const motion = { rock: [0, 0, roll], bob: 0.06, beats: 2 } as const;
    return { idle: motion, walk: motion };
  };
  return {
    body: { pivot: [0, 1.2, 0], shape: body, ...flying(0) },
    wing_left: { pivot: [0.18, 1.2, 0], shape: wing, ...flying(-42) },
    wing_right: { pivot: [-0.18, 1.2, 0], shape: mirrored(wing), ...flying(42) },
  };
}

export function skeleton(): Puppet {
  const ribs = [0.15, 0.2, 0.22].flatMap((radius, rib) => drum([0, 0.96 + 0.11 * rib, 0], radius, 0.06, 6, BONE));
  const hand: Triple = [0.06, -0.36, 0.3];
  // biome-ignore format: one limb a line
  return biped({
    body: [
      ...drum([0, 0.7, 0], 0.04, 0.7, 4, BONE), ...ribs, ...box([0, 1.3, 0], [0.56, 0.07, 0.1], BONE),
      ...drum([0, 0.55, 0], 0.23, 0.28, 6, 0x583088, 0.16), ...scaled(skull(SHINES.violet), 1.1, [0, 1.36, 0]),
    ],
    shoulder: [0.28, 1.3, 0],
    arm: tube([[...hand, 0.045], [0.06, -0.32, 0, 0.035], [0, 0, 0, 0.05]], 4, BONE),
    right: place(sword(0.85, RUST, IRON), hand, [35, 0, 0]),
    left: place(shield(DARK_WOOD, RUST), [0.08, -0.32, 0.35], [0, 20, 0]),
    legs: { hip: [0.11, 0.7, 0], shape: [...drum([0, -0.7, 0], 0.035, 0.7, 4, BONE, 0.055), ...box([0, -0.67, 0.06], [0.12, 0.06, 0.24], BONE)] },
  });
}

/** Someone in a hooded robe, with a staff that ends in `crest`. */
function robed(cloth: number, trim: number, face: Shape, crest: Shape): Build {
  // biome-ignore format: one limb a line
  return {
    body: [
      ...lathe([[0.46, 0], [0.43, 0.12], [0.26, 0.85], [0.26, 0.94], [0.33, 1.22], [0.12, 1.38]], 8, (row) => (row === 0 || row === 2 ? trim : cloth)),
      ...ellipsoid([0, 1.52, -0.03], [0.25, 0.26, 0.24], 6, cloth), ...spike([0, 1.62, -0.05], 0.19, 0.42, cloth, [-24, 0, 0]),
      ...place(face, [0, 1.5, 0.11]),
    ],
    shoulder: [0.3, 1.2, 0],
    arm: tube([[0.1, -0.34, 0.26, 0], [0.1, -0.33, 0.25, 0.13], [0.08, -0.26, 0.04, 0.1], [0, 0.04, 0, 0.08]], 5, cloth),
    right: [...drum([0.1, -1.1, 0.32], 0.03, 1.7, 4, DARK_WOOD), ...place(crest, [0.1, 0.6, 0.32])],
  };
}

function face(skin: number, eyes: number): Shape {
  return [
    ...ellipsoid([0, 0, 0], [0.17, 0.18, 0.15], 6, skin),
    ...paired(box([0.065, 0.03, 0.13], [0.045, 0.05, 0.03], eyes)),
  ];
}

export function cultist(): Puppet {
  return biped(robed(0xc83434, GOLD, face(SHADOW, SHINES.flame), flame([0, 0, 0], 0.5)));
}

export function warden(): Puppet {
  const beard = spike([0, -0.04, 0.09], 0.14, 0.5, 0xf4f0e8, [162, 0, 0]);
  const crystal = ellipsoid([0, 0.14, 0], [0.11, 0.2, 0.11], 4, SHINES.teal);
  return biped(robed(0x4878c8, BONE, [...face(0xf0bf9a, SHADOW), ...beard], crystal));
}

export function pedlar(): Puppet {
  const lantern = [...drum([0, -0.05, 0], 0.09, 0.2, 5, SHINES.flame), ...spike([0, 0.13, 0], 0.14, 0.14, IRON)];
  const build = robed(0x4c9450, STRAW, face(0xb87c54, SHADOW), lantern);
  const pack = [
    ...box([0, 1.15, -0.52], [0.8, 1.1, 0.55], WOOD),
    ...paired(box([0.24, 1.15, -0.52], [0.07, 1.13, 0.58], DARK_WOOD)),
    ...place(drum([0, -0.55, 0], 0.18, 1.1, 6, VELVET), [0, 1.86, -0.52], [0, 0, 90]),
    ...paired(ellipsoid([0.52, 1, -0.5], [0.15, 0.2, 0.15], 5, CLAY)),
    ...place(sword(0.9, STEEL, GOLD), [0.45, 1.45, -0.75], [0, 0, -14]),
  ];
  return biped({ ...build, body: [...build.body, ...pack] });
}

export function golem(): Puppet {
  const [rock, pale] = [0x8c7c78, 0xa8968c];
  return biped({
    body: [
      ...ellipsoid([0, 1.6, 0], [0.85, 0.72, 0.6], 6, rock),
      ...ellipsoid([0, 0.98, 0], [0.5, 0.34, 0.42], 5, SHINES.ember),
      ...ellipsoid([0, 1.6, 0.46], [0.22, 0.26, 0.18], 4, SHINES.flame),
      ...box([0, 2.32, 0.24], [0.52, 0.42, 0.5], pale),
      ...paired(box([0.13, 2.34, 0.49], [0.13, 0.07, 0.03], SHINES.flame)),
      ...paired(spike([0.35, 2, -0.25], 0.2, 0.7, SHINES.ember, [-25, 0, -20])),
    ],
    shoulder: [0.92, 1.95, 0],
    arm: [
      ...ellipsoid([0.06, 0, 0], [0.4, 0.38, 0.4], 5, pale),
      ...drum([0.16, -0.8, 0.05], 0.17, 0.7, 5, SHINES.ember),
      ...ellipsoid([0.2, -1.05, 0.15], [0.38, 0.5, 0.4], 5, rock),
    ],
    legs: { hip: [0.38, 0.85, 0], shape: drum([0, -0.85, 0], 0.36, 0.85, 5, rock, 0.24) },
  });
}

export function king(): Puppet {
  const plate = 0x6c6478;
  const crown = [
    ...drum([0, 0, 0], 0.36, 0.14, 7, GOLD),
    ...around(7, spike([0, 0.08, 0.3], 0.09, 0.42, GOLD, [12, 0, 0])),
  ];
  // biome-ignore format: an outline reads best as a row
  const cape = twoSided(polygon([[-0.7, 2.7, -0.42], [0.7, 2.7, -0.42], [1.05, 0.25, -1], [0, 0.1, -1.15], [-1.05, 0.25, -1]], VELVET));
  const hammer = [
    ...drum([0, -0.5, 0], 0.06, 2, 5, DARK_WOOD),
    ...box([0, 1.5, 0], [0.55, 0.55, 1], BASALT),
    ...box([0, 1.5, 0], [0.6, 0.6, 0.24], SHINES.ember),
  ];
  return biped({
    body: [
      ...place(
        lathe(
          [
            [0.72, 0.95],
            [0.48, 1.55],
            [0.48, 1.72],
            [0.82, 2.4],
            [0.3, 2.78],
          ],
          7,
          (row) => [VELVET, GOLD][row] ?? plate,
        ),
        [0, 0, 0],
        [0, 0, 0],
        [1, 1, 0.72],
      ),
      ...ellipsoid([0, 2.24, 0.52], [0.2, 0.26, 0.14], 4, SHINES.flame),
      ...scaled(skull(SHINES.ember), 1.8, [0, 2.7, 0.06]),
      ...place(crown, [0, 3.3, 0.04]),
      ...flame([0, 3.35, 0.04], 0.7),
      ...cape,
    ],
    shoulder: [0.88, 2.5, 0],
    arm: [
      ...ellipsoid([0.04, 0.04, 0], [0.42, 0.32, 0.4], 6, GOLD),
      ...spike([0.12, 0.2, 0], 0.14, 0.6, SHINES.ember, [0, 0, -28]),
      ...tube(
        [
          [0.2, -0.92, 0.6, 0],
          [0.2, -0.9, 0.55, 0.24],
          [0.18, -0.72, 0.05, 0.17],
          [0.05, 0, 0, 0.2],
        ],
        5,
        plate,
      ),
    ],
    right: place(hammer, [0.2, -0.9, 0.55], [24, 0, -8]),
    legs: {
      hip: [0.32, 1.2, 0],
      shape: [...drum([0, -1.2, 0], 0.2, 1.2, 5, plate, 0.25), ...box([0, -1.1, 0.14], [0.4, 0.2, 0.66], BASALT)],
    },
  });
}
