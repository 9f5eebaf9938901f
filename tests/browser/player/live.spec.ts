// A world changes under travelers who are busy or away.

import { join } from 'node:path';
import type { Route } from '@playwright/test';
import { expect } from '../support/fixtures.ts';
import { distance } from '../support/player.ts';
import { addRock, type Edit, plays, shiftWall, test } from '../support/revising.ts';
import { entryObjects, objectById, writeEditedWorld } from '../support/world.ts';

test('what is done during a swap is not lost', async ({ openPlayer, lossyProxy: proxy, revise, server }) => {
  const player = await openPlayer({ name: 'Ada', origin: proxy.url });
  const { page } = player;
  await player.takeYardLantern();
  const before = await player.walkTo(0, 6);

  await test.step('a choice in the satchel and a key, made after the room has swapped and before she hears of it', async () => {
    const download = new Promise<Route>((hold) => page.context().route('**/revisions/**', hold, { times: 1 }));
    const applied = revise(shiftWall(1));
    await page.keyboard.press('KeyI');
    const manifest = await download;
    proxy.holdRoom();
    await manifest.continue();
    await expect.poll(() => server.liveHash(), { intervals: [50] }).not.toBe(before.status.documentHash);
    await page.keyboard.press('Enter');
    await page.keyboard.down('KeyA');
    expect((await player.report()).status.documentHash).toBe(before.status.documentHash);
    proxy.releaseRoom();

    await plays(player, await applied);
    const [x] = (await player.report()).status.position;
    await player.until(
      'carries it and walks on',
      ({ status }) => !!status.satchel[0]?.carried && status.position[0] < x - 2,
    );
    await page.keyboard.up('KeyA');
    expect(proxy.connections, 'she never had to reconnect').toBe(1);
  });
});

test('a closed tab resumes after 36 updates, beside the rock that took its spot', async ({ openPlayer, revise }) => {
  const first = await openPlayer({ name: 'Ada' });
  const kept: Edit = (world) => Object.assign(objectById(world, 'lantern').pickup as object, { keep: true });
  await plays(first, await revise(kept));
  await first.takeYardLantern();
  await first.choose('Carry lantern');
  await first.until('carries it', ({ status }) => !!status.satchel[0]?.carried);
  const before = (await first.walkTo(-2, 7)).status;
  const comeBack = await first.leave();

  for (let update = 1; update < 36; update++) await revise(kept, shiftWall(update / 100));
  const hash = await revise(kept, addRock(before.position));

  const again = await comeBack();
  await again.arrive();
  const { status } = await again.rest();
  expect(status).toMatchObject({
    documentHash: hash,
    revision: before.revision + 36,
    player: before.player,
    satchel: before.satchel,
  });
  expect(distance(status.position, before.position)).toBeGreaterThan(1);
  expect(distance(status.position, before.position)).toBeLessThan(2.2);
});

test('a bad world file is refused with its path, and the room plays on', async ({ openPlayer, server, scratch }) => {
  const ada = await openPlayer({ name: 'Ada' });
  const before = await server.authoring('development');
  let path = '';
  const file = writeEditedWorld(join(scratch, 'bad'), (world) => {
    const wall = objectById(world, 'garden-wall');
    wall.position = [0, 1];
    path = `places[0].objects[${entryObjects(world).indexOf(wall)}].position`;
  });

  const outcome = await server.apply(file);
  expect(outcome.code).toBe(1);
  expect(outcome.stderr).toContain(`${path}: expected 3 numbers`);
  expect(await server.authoring('development')).toEqual(before);
  const { status } = await ada.walkTo(0, 3);
  expect(before).toMatchObject({ active: { hash: status.documentHash } });
});
