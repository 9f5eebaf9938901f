import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export function inRepository(path: string): string {
  return resolve(import.meta.dirname, '../..', path);
}

export const PROGRAM = process.env.DW_PROGRAM || inRepository('build/bin/darkwind');

export const BUNDLED_WORLD = inRepository('games/darkwind/world.json');

export function scratchFolder(): Disposable & { path: string } {
  return mkdtempDisposableSync(join(tmpdir(), 'darkwind-bench-'));
}
