// What a player sees of a revision that comes while the tab is hidden, and of one that is refused.

import { join } from 'node:path';
import { expect } from '../support/fixtures.ts';
import { hueBetween } from '../support/garden.ts';
import type { Sight } from '../support/player.ts';
import { STALL_PATH } from '../support/proxy.ts';
import { addRock, paintWall, plays, shiftWall, test } from '../support/revising.ts';
import { writeEditedWorld } from '../support/world.ts';

const GREEN = { color: '#10d010', test: hueBetween(105, 135) };
const BLUE = { color: '#1030e0', test: hueBetween(220, 250) };
const WALL: Sight = { at: [0, 1, -5], from: [0, 0, 4], size: [3, 1.5] };

/** Animation frames wait for `resumeFrames`, as in a hidden tab. It runs in pages and in workers. */
function suspendFrames(): void {
  const request = self.requestAnimationFrame;
  const waiting: FrameRequestCallback[] = [];
  self.requestAnimationFrame = (callback) => waiting.push(callback);
  const resumeFrames = (): void => {
    self.requestAnimationFrame = request;
    for (const callback of waiting) self.requestAnimationFrame(callback);
  };
  Object.assign(self, { resumeFrames, framesWaiting: () => waiting.length });
}

/** Stops its thread until the request is answered. A browser will not itself freeze a page that is being driven. */
function freeze(path: string): void {
  const request = new XMLHttpRequest();
  request.open('POST', path, false);
  request.send();
}

for (const placement of ['page', 'worker']) {
  test(`a hidden tab holds up no apply, and catches up: drawn in the ${placement}`, async ({
    openPlayer,
    revise,
    lossyProxy: proxy,
  }) => {
    const player = await openPlayer({ name: 'Ada', origin: proxy.url, query: { placement } });
    const { page } = player;
    const before = (await player.rest()).status;
    const scopes = [page, ...page.workers()] as Pick<typeof page, 'evaluate'>[];
    const everywhere = <T>(script: string): Promise<T[]> =>
      Promise.all(scopes.map((scope) => scope.evaluate<T>(script)));

    const whileHidden = async (wall: typeof GREEN, meanwhile: () => Promise<string>): Promise<void> => {
      await player.setHidden(true);
      await everywhere(`(${suspendFrames})()`);
      await expect.poll(async () => Math.max(...(await everywhere<number>('framesWaiting()')))).toBeGreaterThan(0);
      const hash = await meanwhile();
      await everywhere('resumeFrames()');
      await player.setHidden(false);
      await plays(player, hash);
      expect((await player.look(WALL, `unhidden-${placement}`)).share(wall.test)).toBe(1);
      const { status } = await player.rest();
      expect(status).toMatchObject({ player: before.player, position: before.position });
    };

    await test.step('without frames, it follows two applies unseen', () =>
      whileHidden(GREEN, async () => {
        await revise(shiftWall(0.2));
        const hash = await revise(paintWall(GREEN.color));
        await plays(player, hash);
        return hash;
      }));

    await test.step('frozen, it misses two and wakes to the last', () =>
      whileHidden(BLUE, async () => {
        const thawed = everywhere(`(${freeze})(${JSON.stringify(STALL_PATH)})`);
        await expect.poll(() => proxy.stalled.length).toBe(scopes.length);
        await revise(shiftWall(0.4));
        const hash = await revise(paintWall(BLUE.color));
        for (const response of proxy.stalled) response.end();
        await thawed;
        return hash;
      }));
  });
}

test('a rock on a traveler is refused by her name, and she plays on in the old world', async ({
  openPlayer,
  server,
  scratch,
}) => {
  const player = await openPlayer({ name: 'Ada', query: { placement: 'page' } });
  const before = await player.rest();
  const picture = await player.picture();
  const outcome = await server.apply(writeEditedWorld(join(scratch, 'rock'), addRock(before.status.position)));
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(/Ada/) });
  const { status } = await player.until('has dropped the revision', ({ status }) => !status.preparing);
  expect(status).toMatchObject({ documentHash: before.status.documentHash, position: before.status.position });
  expect((await player.picture()).differenceFrom(picture)).toBe(0);
});
