// The one journey through the bundled game. It knows where the lantern is, and that the ground to it is open.

import { expect, test } from '../support/fixtures.ts';
import { COATS, expectLanternInHand } from '../support/garden.ts';
import { BUNDLED_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { distance, type Sight } from '../support/player.ts';

test.use({ world: BUNDLED_WORLD });

const BY_THE_LANTERN = [-8.3, -1] as const;
const IN_THE_OPEN = [0.5, 2.8] as const;
/** The ground at her toes, which the lantern makes about 1.8 times as bright. A pace on, its light fades. */
const GROUND: Sight = { at: [0.3, 0, 3.3], from: [0, 1.5, 2], size: [0.6, 0.2] };

test('the lantern is carried through a departure, a restart and a reload', async ({ openPlayer, server }) => {
  let ada = await openPlayer({ name: 'Ada', coat: COATS.teal.index, query: { draw: 'never' } });
  const bo = await openPlayer({ name: 'Bo', coat: COATS.violet.index });

  await test.step('she takes it and carries it, and he sees it in her hand as she walks', async () => {
    await ada.walkTo(...BY_THE_LANTERN);
    await ada.act('Take lantern');
    await ada.choose('Carry lantern');
    await ada.walkTo(...IN_THE_OPEN);
    await ada.pacing(() =>
      bo.until('it is carried at a walk', ({ frame: { census } }) => census.walking === 1 && census.attachments === 1),
    );
    await expectLanternInHand(bo, await ada.standAt(...IN_THE_OPEN, 180), 'garden-carried');
  });

  const before = (await ada.rest()).status;
  const expectSameJourney = async (): Promise<void> => {
    for (const player of [ada, bo])
      await player.until('both play', ({ status }) => status.phase === 'playing' && status.travelers === 2);
    const { status } = await ada.rest();
    expect(status).toMatchObject({ player: before.player, satchel: [{ id: 'lantern', carried: true }] });
    expect(distance(status.position, before.position)).toBeLessThan(0.05);
    await bo.picture();
    await bo.until('he sees her again', ({ frame }) => frame.nameplates.some(({ name }) => name === 'Ada'));
    await expectLanternInHand(bo, before.position, 'garden-again');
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
    const cy = await openPlayer({ name: 'Cy' });
    await expectLanternInHand(cy, before.position, 'garden-newcomer');
    await ada.choose('Stow lantern');
    await cy.until('her hand is empty', ({ frame }) => frame.census.attachments === 0);
    const unlit = (await cy.look(GROUND, 'garden-stowed')).brightness();
    await ada.choose('Carry lantern');
    await expectLanternInHand(cy, before.position, 'garden-carried-again');
    expect((await cy.look(GROUND, 'garden-lit')).brightness()).toBeGreaterThan(1.5 * unlit);
    await cy.picture();
    await Picture.of(cy.page, 'garden');
  });
});
