// Two people play while its world is changed and its server is killed.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/fixtures.ts';
import { COATS, expectCoatInView, expectLanternInHand, isFlame, lanternOf, WALL_Z } from '../support/garden.ts';
import { SHARED_MODELS } from '../support/paths.ts';
import { hasHue, Picture } from '../support/pixels.ts';
import { distance, idle, type Player, type PlayReport, type Sight } from '../support/player.ts';
import { plays } from '../support/revising.ts';
import { entryObjects, objectById, writeEditedWorld } from '../support/world.ts';

const STAIRS_MODEL = join(SHARED_MODELS, 'kaykit/stairs.gltf.glb');
const CAPSULE_RADIUS = 0.28;
const CENTRE_HEIGHT = 0.76;
const MOVED_WALL = { x: 3.5, z: -1.5 };
const NEW_STAIRS = { x: -1.5, z: -2 };
/** From above, so that only the lawn is behind it. */
const WALL_WAS: Sight = { at: [0, 1, WALL_Z], from: [0, 1.2, 2], size: [1.5, 0.8] };
const WALL_IS: Sight = { ...WALL_WAS, at: [MOVED_WALL.x, 1, MOVED_WALL.z] };
const isBrick = hasHue(0);

async function expectStoppedByMovedWall(player: Player): Promise<void> {
  const { x, z } = MOVED_WALL;
  const halfThickness = 0.2;
  await player.walkTo(x, 3.5);
  expect((await player.walkToward(x, z - 3))[2]).toBeCloseTo(z + halfThickness + CAPSULE_RADIUS, 1);
}

async function expectToClimbNewStairs(player: Player): Promise<void> {
  await player.walkTo(NEW_STAIRS.x, NEW_STAIRS.z + 3);
  expect((await player.walkToward(NEW_STAIRS.x, NEW_STAIRS.z - 3))[1] - CENTRE_HEIGHT).toBeGreaterThan(1.4);
}

async function expectSameJourney(player: Player, before: PlayReport, hash: string): Promise<void> {
  await plays(player, hash);
  const { status } = await player.rest();
  expect(status.player).toBe(before.status.player);
  expect(status.satchel).toEqual(before.status.satchel);
  expect(distance(status.position, before.status.position)).toBeLessThan(0.05);
}

function writeRevisedWorld(folder: string): string {
  return writeEditedWorld(folder, (world) => {
    const wall = objectById(world, 'garden-wall');
    wall.position = [MOVED_WALL.x, wall.position[1] ?? 0, MOVED_WALL.z];
    world.models.push({ id: 'new-stairs', file: STAIRS_MODEL });
    const { x, z } = NEW_STAIRS;
    entryObjects(world).push(
      { id: 'new-stairs', model: 'new-stairs', position: [x, 0, z], scale: 0.4 },
      // Keeps a climber from walking off the top.
      { id: 'stair-head', shape: 'box', visible: false, position: [x, 2, z - 0.3], scale: [2, 4, 0.2] },
    );
  });
}

test('two travelers see each other stand and jump', async ({ openPlayer }) => {
  const ada = await openPlayer({ name: 'Ada', coat: COATS.teal.index });
  const bo = await openPlayer({ name: 'Bo', coat: COATS.violet.index, query: { backend: 'webgpu' } });
  const [adaAt, boAt] = await Promise.all([ada.standAt(0.9, 6, 180), bo.standAt(-0.9, 6, 180)]);

  await test.step('each sees the other in their coat, under their name', async () => {
    for (const [watcher, name, at, coat] of [
      [ada, 'Bo', boAt, COATS.violet] as const,
      [bo, 'Ada', adaAt, COATS.teal] as const,
    ]) {
      await expect(watcher.page.getByText('2 travelers')).toBeVisible();
      await expect(watcher.page.locator('.nameplate')).toHaveText([name]);
      await watcher.until('a rigged traveler', ({ frame }) => frame.census.rigged === 1);
      await expectCoatInView(watcher, at, coat, `story-seeing-${name}`);
    }
  });

  await test.step('a jump lifts the traveler, for both', async () => {
    await bo.picture('story-together');
    const plateY = (await bo.until('she stands', idle)).frame.nameplates[0]?.y ?? 0;
    await ada.holding(['Space'], async () => {
      await ada.until(
        'leaves the ground',
        ({ status }) => !status.grounded && status.position[1] > CENTRE_HEIGHT + 0.4,
      );
      await bo.until('the nameplate rises', ({ frame }) => (frame.nameplates[0]?.y ?? 1) < plateY - 0.04);
    });
    expect((await ada.rest()).status.position[1]).toBeCloseTo(CENTRE_HEIGHT, 1);
  });
});

test('the lantern stays in hand through a live change and a crash', async ({ openPlayer, server, scratch }) => {
  test.skip(!existsSync(STAIRS_MODEL), 'needs the models in ../shared/gltf');
  const ada = await openPlayer({
    name: 'Ada',
    coat: COATS.teal.index,
    query: { backend: 'webgpu', placement: 'worker' },
  });
  const bo = await openPlayer({
    name: 'Bo',
    coat: COATS.violet.index,
    query: { backend: 'webgl2', placement: 'page' },
  });
  const both = [ada, bo];
  let loads = 0;
  for (const { page } of both) page.on('load', () => loads++);

  await test.step('one takes the lantern and carries it; the other sees it in the moving hand', async () => {
    await Promise.all([ada.walkTo(1.6, 3.2), bo.walkTo(-1.6, 6)]);
    await expect(ada.page.getByRole('button', { name: 'Take lantern' })).toBeVisible();
    await ada.page.keyboard.press('KeyE');
    await expect(ada.page.getByRole('status')).toContainText('Added to your satchel: lantern. Press I to carry it.');
    expect((await ada.report()).status.satchel).toMatchObject([{ id: 'lantern', carried: false }]);
    const first = await ada.standAt(1.6, 4.1, 180);
    await expectCoatInView(bo, first, COATS.teal, 'story-coat');
    expect((await bo.look(lanternOf(first), 'story-lantern-stowed')).share(isFlame)).toBe(0);

    await ada.choose('Carry lantern');
    await expectLanternInHand(bo, first, 'story-lantern-carried');
    await ada.pacing(() =>
      bo.until('it is carried at a walk', ({ frame: { census } }) => census.walking === 1 && census.attachments === 1),
    );
    await expectLanternInHand(bo, await ada.standAt(0.3, 4.1, 180), 'story-lantern-moved');
    expect((await bo.look(lanternOf(first))).share(isFlame)).toBe(0);
  });

  const stood = { ada: await ada.rest(), bo: await bo.rest() };
  const expectRevision = async (pictureName: string): Promise<void> => {
    for (const player of both) {
      expect((await player.look(WALL_WAS)).share(isBrick)).toBe(0);
      expect((await player.look(WALL_IS)).share(isBrick)).toBe(1);
    }
    await expectLanternInHand(bo, stood.ada.status.position, pictureName);
  };

  await test.step('an applied world reaches both where they stand', async () => {
    for (const player of both) expect((await player.look(WALL_WAS)).share(isBrick)).toBe(1);
    const told = both.map(({ page }) => expect(page.getByText('The world was updated.')).toBeVisible());
    const [outcome] = await Promise.all([server.apply(writeRevisedWorld(join(scratch, 'revised'))), ...told]);
    expect(outcome.code, outcome.stderr).toBe(0);
    const hash = await server.liveHash();
    expect(hash).not.toBe(stood.ada.status.documentHash);
    await expectSameJourney(ada, stood.ada, hash);
    await expectSameJourney(bo, stood.bo, hash);
    await expectRevision('story-revised');
  });

  await test.step('after kill -9 and a restart, both come back to that world and lantern', async () => {
    const hash = await server.liveHash();
    await server.kill();
    for (const { page } of both) await expect(page.getByText('Reconnecting…')).toBeVisible();
    await Picture.of(bo.page, 'story-reconnecting');
    await server.start();
    await expectSameJourney(ada, stood.ada, hash);
    await expectSameJourney(bo, stood.bo, hash);
    await expectRevision('story-restarted');
    await expect(bo.page.getByText('Reconnecting…')).toBeHidden();
  });

  await test.step('the moved wall and the new stairs are solid', async () => {
    await Promise.all([expectStoppedByMovedWall(ada), expectToClimbNewStairs(bo)]);
    await expectToClimbNewStairs(ada);
    await ada.picture('story-new-stairs');
  });

  await test.step('the lantern can be stowed, and nobody ever reloaded', async () => {
    await ada.page.getByRole('button', { name: 'Satchel' }).click();
    await ada.page.getByRole('button', { name: 'Stow lantern' }).click();
    await ada.until('it is stowed', ({ status }) => status.satchel[0]?.carried === false);
    await bo.until('the hand is empty', ({ frame }) => frame.census.attachments === 0);
    expect(loads).toBe(0);
  });
});
