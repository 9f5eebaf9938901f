export const STONES = [0xa9a196, 0x9a958f, 0xb5aa9a, 0x8f8c8a] as const;
export const MORTAR = 0x77726f;
export const DRESSED_STONE = 0xc2b7a5;
export const PLASTER = 0xeadbbd;
export const TIMBER = 0x60412f;
export const PLANKS = [0x9a6c45, 0x8c603d, 0xa67850] as const;
export const IRON = 0x3a3a44;
export const PAINTED_WOOD = 0x35787a;
export const WAX = 0xf2e4c4;

/** From the shaded underside to the top. */
export const LEAVES = [0x3a6647, 0x487a4a, 0x5c8f4e, 0x76a357] as const;
export const PETALS = [0xf3e6d0, 0xe98aa4, 0xf0c14e, 0xa592ec] as const;

export const BRASS = 0xd9ac4c;
export const CRIMSON = 0xa03c38;
export const OCHRE = 0xd9a548;
export const INDIGO = 0x46508c;
export const SOOT = 0x2a2220;
export const SLATE = 0x4f6788;
/** The same as the `lawn` in the world file, which it adjoins. */
export const TURF = 0x5b7f4d;
export const ROCKS = [0x6f6c78, 0x7d7880, 0x63626f] as const;
