import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BOXES, crowdWorld } from '../crowd/world.ts';
import { type Load, runCrowd } from '../harness/darkwind.ts';
import type { Part } from '../harness/part.ts';
import { scratchFolder } from '../harness/paths.ts';
import { atMost, type Figure } from '../harness/table.ts';

const TIMES = 10;
/** Ten times this is all that a room allows. */
const LINES_PER_SECOND = 2;

export const scaling: Part = {
  summary: 'The cost of ten times the players, the objects and the chat',
  needs: ['darkwind'],
  async run({ players = 100, seconds }) {
    using scratch = scratchFolder();
    const world = join(scratch.path, 'world.json');
    writeFileSync(world, crowdWorld(TIMES * BOXES));
    const flags = ['--chat', LINES_PER_SECOND];

    const base = await runCrowd(players, seconds, { flags });
    const tenfold: Record<string, Load> = {
      [`${TIMES * players} players`]: await runCrowd(TIMES * players, seconds, { flags }),
      [`${TIMES * BOXES} boxes`]: await runCrowd(players, seconds, { flags, world }),
      [`${TIMES * LINES_PER_SECOND} lines a second`]: await runCrowd(players, seconds, {
        flags: ['--chat', TIMES * LINES_PER_SECOND],
      }),
    };
    const name = `${players} players, ${BOXES} boxes, ${LINES_PER_SECOND} lines`;
    const growth = (what: string, key: keyof Load, unit: string): Figure[] =>
      Object.entries(tenfold).map(([work, load]) => ({
        measure: `${what}, ${work}`,
        value: load[key],
        unit,
        beside: { name, value: base[key] },
        target: atMost(TIMES),
      }));
    return [...growth('Server CPU', 'cpu', 'ms/s'), ...growth('Peak memory', 'peakMib', 'MiB')];
  },
};
