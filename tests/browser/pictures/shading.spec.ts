import { expect } from '../support/fixtures.ts';
import type { Sight } from '../support/player.ts';
import { type Edit, test } from '../support/revising.ts';

const FOOT_OF_WALL: Sight = { at: [0, 0.12, -1], from: [0, 1, 3], size: [1, 0.12] };
const HIGH_ON_WALL: Sight = { ...FOOT_OF_WALL, at: [0, 2.5, -1] };

/** With no sun, and the same light from all around, only occlusion tells one part of the wall from another. */
function overcast(exposure: number): Edit {
  const material = { color: '#808080' };
  return (world) =>
    Object.assign(world.places[0], {
      environment: { sun: { intensity: 0 }, ambient: { sky: '#ffffff', ground: '#ffffff' }, exposure },
      objects: [
        { id: 'paving', shape: 'box', position: [0, -0.5, 0], scale: [40, 1, 40], material },
        { id: 'cliff', shape: 'box', position: [0, 3, -1.5], scale: [12, 6, 1], material },
      ],
    });
}

for (const backend of ['webgpu', 'webgl2']) {
  test(`a corner is darker at high alone, and effects follow a revision: ${backend}`, async ({
    openPlayer,
    revise,
  }) => {
    await revise(overcast(1));
    const shares = [];
    for (const quality of ['medium', 'high']) {
      const player = await openPlayer({ name: quality, query: { backend, quality } });
      const open = (await player.look(HIGH_ON_WALL)).brightness();
      shares.push((await player.look(FOOT_OF_WALL, `corner-${quality}-${backend}`)).brightness() / open);
      if (quality === 'high') {
        const hash = await revise(overcast(2));
        await player.until('has the revision', ({ status }) => status.documentHash === hash);
        expect((await player.look(HIGH_ON_WALL)).brightness()).toBeGreaterThan(1.2 * open);
      }
      await player.page.close();
    }
    expect(shares[0]).toBeCloseTo(1, 1);
    expect(shares[1]).toBeLessThan(0.92);
  });
}
