// Edits of the yard, and a way to apply them.

import { join } from 'node:path';
import { test as base, expect } from './fixtures.ts';
import type { Player } from './player.ts';
import { entryObjects, objectById, type World, writeEditedWorld } from './world.ts';

export type Edit = (world: World) => void;

export const test = base.extend<{ revise: (...edits: Edit[]) => Promise<string> }>({
  /** Applies the yard with these edits, and returns the hash that is then live. */
  revise: async ({ server, scratch }, use) => {
    await use(async (...edits) => {
      const file = writeEditedWorld(join(scratch, 'revised'), (world) => {
        for (const edit of edits) edit(world);
      });
      const outcome = await server.apply(file);
      expect(outcome.code, outcome.stderr).toBe(0);
      return server.liveHash();
    });
  },
});

export function paintWall(color: string): Edit {
  return (world) => Object.assign(objectById(world, 'garden-wall'), { material: { color } });
}

/** An edit of collision, which makes the simulation fork in earnest. */
export function shiftWall(x: number): Edit {
  return (world) => Object.assign(objectById(world, 'garden-wall'), { position: [x, 1, -5] });
}

export function addRock(position: number[]): Edit {
  return (world) => entryObjects(world).push({ id: 'rock', shape: 'box', position, scale: 1.5 });
}

export function plays(player: Player, hash: string): Promise<unknown> {
  return player.until('plays the revision', ({ status }) => status.phase === 'playing' && status.documentHash === hash);
}
