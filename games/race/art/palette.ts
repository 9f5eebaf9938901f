export const WHITE = 0xffffff;
export const CHALK = 0xe4e4ee;
export const INK = 0x23233a;
export const STEEL = 0x59627e;
export const GOLD = 0xffc629;
/** Whatever throws a runner is pink, and whatever moves is yellow. */
export const PINK = 0xff3d9a;
export const YELLOW = 0xffd21f;

export const LAVA = { flame: 0xffe25a, seam: 0xff9a10, hot: 0xf85a08, warm: 0xe8400a, cool: 0xcc2a0c };
export const NEON = { blue: 0x18c8ff, violet: 0xb060ff };
/** Faces of these colours shine. */
export const LIGHTS: readonly number[] = [...Object.values(LAVA), ...Object.values(NEON)];

/** The colours of one course's ground. */
export interface Theme {
  readonly checks: readonly [number, number];
  readonly rim: number;
  readonly rock: readonly number[];
}

export const THEMES = {
  palm: { checks: [0x4cc44a, 0x3aae48], rim: 0xffe9a8, rock: [0x8a5a48, 0x74483e, 0x9a6a50] },
  iron: { checks: [0x4a9ae0, 0x3a82cc], rim: 0xe8f0ff, rock: [0x4a5068, 0x3c4058, 0x585f7a] },
  star: { checks: [0x8a6cf0, 0x7456dc], rim: 0x8ff0ff, rock: [0x463a78, 0x382e64, 0x54468c] },
} as const satisfies Record<string, Theme>;

/** Of ground that is no part of a course. */
export const SAND: Theme = { ...THEMES.palm, checks: [0xf4cc78, 0xe8b660], rim: WHITE };
