import { resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '../../..');

export const PROGRAM = resolve(ROOT, 'build/bin/darkwind');
export const BUNDLED_WORLD = resolve(ROOT, 'games/darkwind/world.json');
/** Small, so that it draws quickly, and the tests' own, so that the bundled game is free to change. */
export const YARD = resolve(ROOT, 'tests/browser/worlds/yard.json');
/** Grey, far from the grid's coloured axes, and with things in colours that the viewport's tests can find. */
export const STUDIO = resolve(ROOT, 'tests/browser/worlds/studio.json');
/** One of each thing to play with. */
export const HAMLET = resolve(ROOT, 'tests/browser/worlds/hamlet.json');
/** A humanoid traveler, an avatar, a seat, and a wand to carry. */
export const GREEN = resolve(ROOT, 'tests/browser/worlds/green.json');
/** A script with one of each part of a HUD. */
export const ARENA = resolve(ROOT, 'tests/browser/worlds/arena.json');
/** A solo save as format 1 wrote it, and its world. Neither is ever regenerated. */
export const RELEASED_SOLO = {
  save: resolve(ROOT, 'tests/browser/released/solo-1.bin'),
  world: resolve(ROOT, 'tests/browser/released/solo-1.json'),
};
/** KTX2 files that are red on the left, and on the right green above blue. */
export const COMPRESSED_IMAGES = resolve(ROOT, 'tests/import/images');
export const CADDYFILE = resolve(ROOT, 'deploy/Caddyfile');
export const SCREENSHOTS = resolve(ROOT, 'build/screenshots');
/** Real models from other makers. A checkout may be without them. */
export const SHARED_MODELS = resolve(ROOT, '../shared/gltf');
export const SHARED_ART = resolve(ROOT, '../shared/art');
export const ZOO = resolve(ROOT, 'games/engine-zoo');
/** Bare ground and a traveler, where the tutorial begins. */
export const STARTER_WORLD = resolve(ROOT, 'games/starter/world.json');
export const DOC_IMAGES = resolve(ROOT, 'docs/images');
