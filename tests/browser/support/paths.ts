import { resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '../../..');

export const PROGRAM = resolve(ROOT, 'build/bin/darkwind');
export const BUNDLED_GAME = resolve(ROOT, 'games/darkwind');
export const SCREENSHOTS = resolve(ROOT, 'build/screenshots');
/** Real models from other makers. A checkout may be without them. */
export const SHARED_MODELS = resolve(ROOT, '../shared/gltf');
