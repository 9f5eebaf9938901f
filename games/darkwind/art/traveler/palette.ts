/** Greys, since a player's coat colour multiplies them. */
export const COAT = { plain: 0xf4f4f4, fold: 0xe2e2e2, mantle: 0xffffff, lining: 0xa4a4a4 };

export const SKIN = 0xf0bf9a;
export const BLUSH = 0xec9a84;
export const HAIR = 0x7a3f24;
export const INK = 0x261c24;
export const CREAM = 0xf2e4c4;
export const TUNIC = 0xcdbb98;
export const SCARF = 0xf0a830;
export const SCARF_STRIPE = 0xc96a26;
export const TROUSERS = 0x4a4658;
export const LEATHER = 0x7d4e30;
export const PALE_LEATHER = 0xab7646;
export const DARK_LEATHER = 0x4a3024;
export const BRASS = 0xe8bd58;
