export const IRON = 0x3c3c4a;
export const STEEL = 0xb4c0d0;
export const RUST = 0x9a6444;
export const GOLD = 0xf0b838;
export const BONE = 0xe8e0c8;
export const WOOD = 0x8a5c38;
export const DARK_WOOD = 0x553826;
export const STRAW = 0xd2b060;
export const CLAY = 0xc47448;
export const BASALT = 0x403844;
export const VELVET = 0x8c2434;
export const SHADOW = 0x16121c;

/** Faces of these colours shine. Red is kept for what is about to hurt, and green for what is safe. */
export const SHINES = {
  ember: 0xff6414,
  flame: 0xffb43c,
  white: 0xfff4d8,
  teal: 0x30e0d0,
  violet: 0xb468ff,
  rose: 0xf04078,
  danger: 0xff1c1c,
  safety: 0x50ff78,
} as const;

/** What sets one hall's masonry apart. */
export interface Stonework {
  readonly walls: readonly number[];
  readonly floor: readonly number[];
  readonly trim: number;
  readonly banner: number;
}

// biome-ignore format: one hall a line
export const STONEWORK = {
  camp: { walls: [0x84786c, 0x786e66, 0x908270], floor: [0x7c7468, 0x726a62, 0x867c6c], trim: 0xa89a84, banner: 0x2f5c9c },
  cistern: { walls: [0x56787c, 0x4c6c74, 0x60847c], floor: [0x5c747c, 0x546a74, 0x647e80], trim: 0x88a8a4, banner: 0x1f7068 },
  crypt: { walls: [0x6c6484, 0x605a78, 0x787090], floor: [0x645e78, 0x5a546e, 0x6e6882], trim: 0x9c94b0, banner: 0x583088 },
  forge: { walls: [0x80544a, 0x724a44, 0x8c6050], floor: [0x625652, 0x584e4c, 0x6c5e56], trim: 0x504648, banner: 0xb86424 },
  throne: { walls: [0x524a5c, 0x484252, 0x5c5264], floor: [0x585464, 0x504c5c, 0x625c6c], trim: 0xb08c48, banner: VELVET },
} as const satisfies Record<string, Stonework>;
