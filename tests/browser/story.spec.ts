// Two people play while its world is changed and its server is killed.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/fixtures.ts';
import { COATS, expectCoatInView, expectLanternInHand, isFlame, shareOfFigure, WALL_Z } from './support/garden.ts';
import { SHARED_MODELS } from './support/paths.ts';
import { Picture } from './support/pixels.ts';
import { distance, type Player, type PlayReport } from './support/player.ts';
import { entryObjects, objectById, writeEditedWorld } from './support/world.ts';

const STAIRS_MODEL = join(SHARED_MODELS, 'kaykit/stairs.gltf.glb');
const CAPSULE_RADIUS = 0.28;
const CENTRE_HEIGHT = 0.76;
const MOVED_WALL = { x: 3.5, z: -1.5 };
const NEW_STAIRS = { x: -1.5, z: -2 };

async function expectStoppedByWall(player: Player, wallZ: number): Promise<void> {
  const halfThickness = 0.2;
  expect((await player.walkUntilStopped())[2]).toBeCloseTo(wallZ + halfThickness + CAPSULE_RADIUS, 0.5);
}

async function expectToClimbNewStairs(player: Player): Promise<void> {
  await player.walkTo(NEW_STAIRS.x, NEW_STAIRS.z + 3, 0.25);
  expect((await player.walkUntilStopped())[1] - CENTRE_HEIGHT).toBeGreaterThan(1.4);
}

/** Ends a walk toward the camera, so that the body hides neither hand. */
async function standFacingCamera(player: Player, x: number): Promise<void> {
  await player.walkTo(x, 4.1);
  await player.face('KeyS');
}

async function expectSameJourney(player: Player, before: PlayReport, hash: string): Promise<void> {
  await player.until(
    'plays the revised world',
    ({ status }) => status.phase === 'playing' && status.documentHash === hash,
  );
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

test('two travelers walk, jump, climb and see each other', async ({ openPlayer }) => {
  const ada = await openPlayer({ name: 'Ada', coat: COATS.teal.index, query: { backend: 'webgl2' } });
  const bo = await openPlayer({ name: 'Bo', coat: COATS.violet.index, query: { backend: 'webgpu' } });
  await Promise.all([ada.walkTo(0.9, 6), bo.walkTo(-0.9, 6)]);

  await test.step('each sees the other in their coat, under their name', async () => {
    for (const [watcher, name, coat] of [[ada, 'Bo', COATS.violet] as const, [bo, 'Ada', COATS.teal] as const]) {
      await expect(watcher.page.getByText('2 travelers')).toBeVisible();
      await expect(watcher.page.locator('.nameplate')).toHaveText([name]);
      await watcher.until('a rigged traveler', ({ frame }) => frame.census.rigged === 1);
      await expectCoatInView(watcher, coat, `story-seeing-${name}`);
    }
  });

  await test.step('a jump lifts the traveler, for both', async () => {
    const jump = (): Promise<void> => ada.page.keyboard.press('Space', { delay: 60 });
    const plateY = (await bo.report()).frame.nameplates[0]?.y ?? 0;
    await ada.until(
      'leaves the ground',
      ({ status }) => !status.grounded && status.position[1] > CENTRE_HEIGHT + 0.4,
      jump,
    );
    await bo.until('the nameplate rises', ({ frame }) => (frame.nameplates[0]?.y ?? 1) < plateY - 0.04, jump);
    expect((await ada.rest()).status.position[1]).toBeCloseTo(CENTRE_HEIGHT, 1);
  });

  await test.step('the wall stops one, and the other climbs the terrace stairs', async () => {
    await Promise.all([
      bo.until('the other walks', ({ frame }) => frame.census.walking === 1),
      ada.walkTo(0, WALL_Z + 3, 0.8),
    ]);
    await expectStoppedByWall(ada, WALL_Z);
    await bo.walkTo(-4, 1.2, 0.6);
    await bo.walkTo(-8, 1.2, 0.6);
    const onTerrace = 1.1 + CENTRE_HEIGHT;
    await bo.holding(['KeyW'], () =>
      bo.until('stands on the terrace', ({ status }) => status.grounded && status.position[1] > onTerrace),
    );
    await bo.picture('story-terrace');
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
    // Any nearer to her line, and his own body could hide the lantern.
    await Promise.all([ada.walkTo(1.6, 3.2), bo.walkTo(-1.6, 6)]);
    await expect(ada.page.getByRole('button', { name: 'Take lantern' })).toBeVisible();
    await ada.page.keyboard.press('KeyE');
    await expect(ada.page.getByRole('status')).toContainText('Added to your satchel: lantern. Press I to carry it.');
    expect((await ada.report()).status.satchel).toMatchObject([{ id: 'lantern', carried: false }]);
    await standFacingCamera(ada, 1.6);
    await expectCoatInView(bo, COATS.teal, 'story-lantern-stowed');
    await expect.poll(() => shareOfFigure(bo, isFlame)).toBe(0);

    await ada.choose('Carry lantern');
    await expectLanternInHand(bo, 'story-lantern-carried');
    const firstX = (await bo.report()).frame.nameplates[0]?.x ?? 0;
    await ada.pacing(() =>
      bo.until('it is carried at a walk', ({ frame: { census } }) => census.walking === 1 && census.attachments === 1),
    );
    await standFacingCamera(ada, 0.3);
    await bo.until(
      'the carrier has come closer',
      ({ frame }) => frame.census.walking === 0 && (frame.nameplates[0]?.x ?? 1) < firstX - 0.03,
    );
    await expectLanternInHand(bo, 'story-lantern-moved');
  });

  const stood = { ada: await ada.rest(), bo: await bo.rest() };
  const ahead = { left: 0.3, right: 0.8, top: 0.2, bottom: 0.42 };
  const original = await bo.picture();

  await test.step('an applied world reaches both where they stand', async () => {
    const originalForAda = await ada.picture();
    const told = both.map(({ page }) => expect(page.getByText('The world was updated.')).toBeVisible());
    const [outcome] = await Promise.all([server.apply(writeRevisedWorld(join(scratch, 'revised'))), ...told]);
    expect(outcome.code, outcome.stderr).toBe(0);
    const hash = await server.liveHash();
    expect(hash).not.toBe(stood.ada.status.documentHash);
    await expectSameJourney(ada, stood.ada, hash);
    await expectSameJourney(bo, stood.bo, hash);
    expect((await ada.picture('story-revised-ada')).differenceFrom(originalForAda, ahead)).toBeGreaterThan(0.15);
    expect((await bo.picture()).differenceFrom(original, ahead)).toBeGreaterThan(0.15);
    await expectLanternInHand(bo, 'story-revised-bo');
  });

  await test.step('after kill -9 and a restart, both come back to that world and lantern', async () => {
    const hash = await server.liveHash();
    await server.kill();
    for (const { page } of both) await expect(page.getByText('Reconnecting…')).toBeVisible();
    await Picture.of(bo.page, 'story-reconnecting');
    await server.start();
    await expectSameJourney(ada, stood.ada, hash);
    await expectSameJourney(bo, stood.bo, hash);
    await expectLanternInHand(bo, 'story-restarted');
    expect((await bo.picture()).differenceFrom(original, ahead)).toBeGreaterThan(0.15);
    await expect(bo.page.getByText('Reconnecting…')).toBeHidden();
  });

  await test.step('the moved wall and the new stairs are solid', async () => {
    const meetWall = async (): Promise<void> => {
      await ada.walkTo(MOVED_WALL.x, 4.5, 0.5);
      await expectStoppedByWall(ada, MOVED_WALL.z);
    };
    await Promise.all([meetWall(), expectToClimbNewStairs(bo)]);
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
  const { status } = await ada.walkTo(0, 3, 0.8);
  expect(before).toMatchObject({ active: { hash: status.documentHash } });
});
