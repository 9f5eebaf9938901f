import { join } from 'node:path';
import { expect, PHONE, test } from '../support/fixtures.ts';
import type { Player } from '../support/player.ts';

test.use({ world: join(import.meta.dirname, '../worlds/market.json') });

/** Where stacks are kept with the player, and not with the room. */
const query = { development: '0' };

async function satchelOf(player: Player): Promise<Record<string, number>> {
  const { status } = await player.report();
  return Object.fromEntries(status.satchel.map(({ id, count }) => [id, count ?? 1]));
}

test('one player at a keyboard and one on a phone haggle, and trade what both confirmed', async ({ openPlayer }) => {
  const ada = await openPlayer({ name: 'Ada', query, context: { viewport: { width: 1000, height: 640 } } });
  const bo = await openPlayer({ name: '<b>Bo</b>', query, context: PHONE });
  const adas = ada.page.getByRole('dialog', { name: 'Trade with <b>Bo</b>' });
  const bos = bo.page.getByRole('dialog', { name: 'Trade with Ada' });
  const press = (name: string): Promise<void> => ada.page.getByRole('button', { name }).press('Enter');
  const tap = (name: string): Promise<void> => bo.page.getByRole('button', { name }).tap();
  await ada.act('Open chest');
  await expect.poll(() => satchelOf(ada)).toEqual({ coin: 250, permit: 1, ring: 1 });
  await tap('Open chest');

  await test.step('an invitation is answered from the satchel, and Escape cancels for both', async () => {
    await tap('Satchel');
    await tap('Trade with Ada');
    await expect(ada.page.getByText('<b>Bo</b> would like to trade.')).toBeVisible();
    await ada.page.keyboard.press('KeyI');
    await expect(ada.page.getByRole('dialog').getByRole('button', { name: 'Accept' })).toBeFocused();
    await ada.page.keyboard.press('Enter');
    await expect(bos).toBeVisible();
    await expect(adas.getByText('cannot be traded')).toBeVisible();
    await ada.page.keyboard.press('Escape');
    await expect(bo.page.getByRole('status').getByText('Ada cancelled the trade.')).toBeVisible();
    await expect(bos).toBeHidden();
  });

  await test.step('each sees what the other offers', async () => {
    await ada.choose('Trade with <b>Bo</b>');
    await tap('Accept');
    await press('Offer silver ring');
    await bos.getByLabel('How many').fill('9x99');
    await expect(adas.getByLabel('You get')).toContainText('coin × 250');
    await bos.getByLabel('How many').fill('40');
    for (let taps = 0; taps < 3; taps++) await tap('One coin more');
    await expect(adas.getByLabel('You get')).toContainText('coin × 43');
    await expect(bos.getByLabel('You get')).toContainText('silver ring');
    await adas.getByLabel('Message').fill('It is a deal');
    await ada.page.keyboard.press('Enter');
    await expect(bos.getByRole('log')).toContainText('Ada It is a deal');
  });

  await test.step('a change withdraws a confirmation, and holds the next one up', async () => {
    await adas.getByRole('button', { name: 'Confirm' }).dblclick();
    await expect(bos.getByLabel('You get')).toContainText('Confirmed');
    await tap('One coin fewer');
    await expect(adas.getByRole('button', { name: 'Confirm', disabled: true })).toBeVisible();
    await expect(adas.getByRole('status')).toHaveText('<b>Bo</b> has changed the offer.');
    await expect(bos.getByLabel('You get')).not.toContainText('Confirmed');
  });

  await tap('Confirm');
  await expect(adas.getByRole('status')).toContainText('has confirmed');
  await press('Confirm');
  await expect(adas).toBeHidden();
  await expect(bos).toBeHidden();
  expect(await satchelOf(ada)).toEqual({ coin: 292, permit: 1 });
  await bo.reload();
  expect(await satchelOf(bo)).toEqual({ coin: 208, permit: 1, ring: 1 });
});
