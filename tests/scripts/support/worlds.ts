import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { World } from '../../../web/atelier/world/world.ts';
import { PROGRAM } from '../../browser/support/paths.ts';

export const gamePath = (name: string): string => resolve(import.meta.dirname, `../../../games/${name}/world.json`);

/** With its assets named by their whole paths. */
export function readGame(name: string): World {
  const world = JSON.parse(readFileSync(gamePath(name), 'utf8'));
  for (const script of world.scripts ?? []) script.path ??= script.file;
  for (const asset of ['models', 'scripts', 'images', 'sounds', 'heightmaps'].flatMap((list) => world[list] ?? []))
    asset.file = resolve(dirname(gamePath(name)), asset.file);
  return world;
}

/** Throws the engine's own message if the world is invalid. */
export function check(world: World): void {
  const folder = mkdtempSync(join(tmpdir(), 'darkwind-atelier-'));
  try {
    writeFileSync(join(folder, 'world.json'), JSON.stringify(world));
    execFileSync(PROGRAM, ['check', join(folder, 'world.json')], { stdio: 'pipe' });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
