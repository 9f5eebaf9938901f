// What a world offers its travelers, as they see it.

import type { Route } from '@playwright/test';
import { expect, test } from '../support/fixtures.ts';
import { hueBetween } from '../support/garden.ts';
import { HAMLET } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import type { Sight } from '../support/player.ts';

test.use({ world: HAMLET });

const GATE_Z = -5;
const GATE: Sight = { at: [-0.8, 1, GATE_Z], from: [0, 0, 4], size: [1.5, 1.5] };
/** From above: the ground that the crate starts on, and that in front of the backstop. */
const NEAR_END: Sight = { at: [2.3, 0, -2], from: [0, 7, 0.5], size: [3.6, 4] };
const FAR_END: Sight = { at: [-1.5, 0, -2], from: [0, 7, 0.5], size: [2.6, 4] };
const HEAP: Sight = { at: [-10, 1, 0], from: [8, 0, 3], size: [1, 1] };
const isGate = hueBetween(215, 240);
const isPyramid = hueBetween(290, 335);
const isCrate = hueBetween(42, 66);

test('one traveler sees what another does with a prop and a gate', async ({ openPlayer }) => {
  const ada = await openPlayer({ name: 'Ada', query: { draw: 'never' } });
  const bo = await openPlayer({ name: 'Bo' });

  await test.step('she lifts the crate, carries it and throws it', async () => {
    const crateAt = async (end: Sight, name: string): Promise<number> => (await bo.look(end, name)).share(isCrate);
    await Promise.all([ada.walkTo(2.6, -0.8), bo.walkTo(0, 2)]);
    expect(await crateAt(NEAR_END, 'crate-resting')).toBeGreaterThan(0.02);
    await ada.until('may push it', ({ status }) => status.otherPrompt === 'Push crate');
    await ada.act('Pick up crate');
    await ada.until('holds it', ({ status }) => status.otherPrompt === 'Throw crate');
    await ada.standAt(3, -2, 90);
    expect(await crateAt(FAR_END, 'crate-held')).toBe(0);
    await ada.act('Throw crate');
    await expect.poll(() => crateAt(FAR_END, 'crate-thrown')).toBeGreaterThan(0.02);
    await expect.poll(() => crateAt(NEAR_END, 'crate-gone')).toBe(0);
  });

  await test.step('the gate stops her until she opens it', async () => {
    await ada.walkTo(1, -2.5);
    expect((await ada.walkToward(1, -6))[2]).toBeCloseTo(GATE_Z + 0.4, 1);
    expect((await bo.look(GATE, 'gate-shut')).share(isGate)).toBe(1);
    await ada.act('Open gate');
    await expect.poll(async () => (await bo.look(GATE, 'gate-open')).share(isGate)).toBe(0);
    await ada.walkTo(1, -6);
  });
});

test('a portal fetches only the place beyond it, and holds the traveler until then', async ({ openPlayer, server }) => {
  const fetched: string[] = [];
  const held: Route[] = [];
  const manifest = await (await fetch(`${server.url}/api/development/content/manifest`)).json();
  const hashOf = (id: string): string => manifest.places.find((place: { id: string }) => place.id === id).sha256;
  const player = await openPlayer({
    name: 'Ada',
    prepare: (page) =>
      page.context().route('**/api/content/*', (route) => {
        const hash = route.request().url().slice(-64);
        fetched.push(hash);
        return hash === hashOf('cellar') ? held.push(route) : route.continue();
      }),
  });
  const { page } = player;
  await expect(page.locator('.arrival')).toHaveText('The green');
  expect(fetched.splice(0)).toEqual([manifest.catalog.sha256, hashOf('green')]);

  await player.walkTo(3, 0);
  await page.keyboard.down('KeyW');
  await player.until('waits in the portal', ({ status }) => status.crossing);
  await expect(page.locator('.veil')).toHaveCSS('opacity', '1');
  await Picture.of(page, 'crossing');
  expect((await player.report()).status).toMatchObject({ place: 'green', crossing: true });

  await Promise.all(held.map((route) => route.continue()));
  await expect(page.getByRole('heading', { name: 'The cellar' })).toBeVisible();
  await expect(page.locator('.arrival')).toHaveText('The cellar');
  await expect(page.locator('.veil')).toHaveCSS('opacity', '0');
  await Picture.of(page, 'arrival');
  expect((await player.look(HEAP, 'heap')).share(isPyramid)).toBeGreaterThan(0.9);
  const [x, , z] = (await player.rest()).status.position;
  expect([x, z], 'the held key walks the way that the spawn faces').toEqual([
    expect.closeTo(-7.7, 1),
    expect.closeTo(0, 1),
  ]);

  const [{ cooked, sha256: source }] = (
    await (await fetch(`${server.url}/api/content/${manifest.catalog.sha256}`)).json()
  ).models;
  // Routing turns off the browser's cache, which is what joins a prefetch to the crossing's own request.
  expect(new Set(fetched)).toEqual(new Set([hashOf('cellar'), cooked, source]));
});
