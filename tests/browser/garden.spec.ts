// The one journey through the bundled game. It knows where the lantern is, and that the ground to it is open.

import { expect, test } from './support/fixtures.ts';
import { aroundOther, COATS, expectLanternInHand } from './support/garden.ts';
import { BUNDLED_WORLD } from './support/paths.ts';
import { Picture, type Region } from './support/pixels.ts';
import { distance, type Player } from './support/player.ts';

test.use({ world: BUNDLED_WORLD });

const BY_THE_LANTERN = [-8.3, -1] as const;
/** Ahead of those who stand at the spawn, and 1.6 m to their right, where their own bodies cannot hide the lantern. */
const IN_VIEW = [0.5, 2.8] as const;
/** The ground at a traveler's toes, which the lantern makes about 1.8 times as bright. A pace on, its light fades. */
const GROUND: Region = { left: -0.3, right: 0.3, top: 1.7, bottom: 1.85 };
const CARRIER = { query: { backend: 'webgl2', fps: '1' }, context: { viewport: { width: 320, height: 200 } } };
const WATCHER = { query: { backend: 'webgl2', fps: '2' } };

/** Ends with a step toward the watchers, so that the body hides neither hand. */
async function standInView(player: Player): Promise<void> {
  await player.walkTo(...IN_VIEW);
  await player.face('KeyS');
}

async function groundLight(watcher: Player, pictureName: string): Promise<number> {
  const picture = await watcher.picture(pictureName);
  return picture.brightness(aroundOther(await watcher.report(), GROUND));
}

test('the lantern is carried through a departure, a restart and a reload', async ({ openPlayer, server }) => {
  let ada = await openPlayer({ name: 'Ada', coat: COATS.teal.index, ...CARRIER });
  const bo = await openPlayer({ name: 'Bo', coat: COATS.violet.index, ...WATCHER });

  await test.step('she takes it and carries it, and he sees it in her hand as she walks', async () => {
    await ada.walkTo(...BY_THE_LANTERN, 0.4);
    await ada.act('Take lantern');
    await ada.choose('Carry lantern');
    await Promise.all([
      standInView(ada),
      bo.until('it is carried at a walk', ({ frame: { census } }) => census.walking === 1 && census.attachments === 1),
    ]);
    await expectLanternInHand(bo, 'garden-carried');
  });

  const before = (await ada.rest()).status;
  const expectSameJourney = async (): Promise<void> => {
    for (const player of [ada, bo])
      await player.until('both play', ({ status }) => status.phase === 'playing' && status.travelers === 2);
    const { status } = await ada.rest();
    expect(status).toMatchObject({ player: before.player, satchel: [{ id: 'lantern', carried: true }] });
    expect(distance(status.position, before.position)).toBeLessThan(0.05);
    await bo.until('he sees her again', ({ frame }) => frame.nameplates.some(({ name }) => name === 'Ada'));
    await expectLanternInHand(bo, 'garden-again');
  };

  await test.step('she, the first to come, leaves and returns', async () => {
    const comeBack = await ada.leave();
    await bo.until(
      'she has gone, lantern and all',
      ({ frame: { census } }) => census.actors + census.attachments === 0,
    );
    ada = await comeBack();
    await ada.arrive();
    await expectSameJourney();
  });

  await test.step('the server is killed and restarted', async () => {
    await server.kill();
    for (const { page } of [ada, bo]) await expect(page.getByText('Reconnecting…')).toBeVisible();
    await server.start();
    await expectSameJourney();
  });

  await test.step('she reloads', async () => {
    await ada.reload();
    await expectSameJourney();
  });

  await test.step('a newcomer sees it stowed and carried again, and the ground lit by it', async () => {
    await bo.leave();
    const cy = await openPlayer({ name: 'Cy', ...WATCHER });
    await expectLanternInHand(cy, 'garden-newcomer');
    await ada.choose('Stow lantern');
    await cy.until('her hand is empty', ({ frame }) => frame.census.attachments === 0);
    const unlit = await groundLight(cy, 'garden-stowed');
    await ada.choose('Carry lantern');
    await expectLanternInHand(cy, 'garden-carried-again');
    expect(await groundLight(cy, 'garden-lit')).toBeGreaterThan(1.5 * unlit);
    await Picture.of(cy.page, 'garden');
  });
});
