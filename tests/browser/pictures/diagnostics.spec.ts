import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test } from '../support/fixtures.ts';
import { isFlame } from '../support/garden.ts';
import { SHARED_MODELS } from '../support/paths.ts';
import { Picture, type Region } from '../support/pixels.ts';
import { writeEditedWorld } from '../support/world.ts';

const PATH = '/diagnostics.html?development=1&quality=low&fps=4&seconds=0';
const VIEWPORT = { viewport: { width: 752, height: 360 } };
/** The panel takes the right 272 pixels. */
const STAGE: Region = { left: 0, top: 0, right: 0.63, bottom: 1 };
const FIGURE: Region = { left: 0.22, top: 0.3, right: 0.42, bottom: 0.95 };
const LANTERN: Region = { left: 0.25, top: 0.74, right: 0.29, bottom: 0.9 };

async function factsOf(page: Page, section: string): Promise<Record<string, number>> {
  const region = page.getByRole('region', { name: section });
  await expect(region.or(page.getByRole('alert'))).toBeVisible();
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  const rows = await region.locator('dl > div').allInnerTexts();
  return Object.fromEntries(rows.map((row) => row.split('\n')).map(([name, value]) => [name, Number(value)]));
}

async function freshPicture(page: Page, name?: string): Promise<Picture> {
  const frames = async (): Promise<number> => (await factsOf(page, 'Frame')).Frames ?? 0;
  const before = await frames();
  await expect.poll(frames).toBeGreaterThan(before + 2);
  return Picture.of(page, name);
}

/** Only the traveler can have changed, since the camera stays put and the place has nothing that moves. */
async function expectPoseToShow(page: Page, pose: string, idle: Picture, name: string): Promise<void> {
  await page.getByRole('button', { name: pose }).click();
  await expect.poll(async () => (await freshPicture(page, name)).differenceFrom(idle, FIGURE)).toBeGreaterThan(0.05);
}

test('the diagnostic page shows the traveler with its lantern, and its census', async ({ openPage }) => {
  const page = await openPage(PATH, { context: VIEWPORT });
  const traveler = await factsOf(page, 'Traveler');
  expect(traveler.Joints).toBe(18);
  // And one for the weight of its mouth.
  expect(traveler.Matrices).toBe(19);
  const frame = await factsOf(page, 'Frame');
  expect(frame['Palette matrices']).toBe(19);
  // Once in colour and once as a shadow, with the room on top.
  expect(frame['Draws, all passes']).toBeGreaterThan(2 * Number(traveler.Draws));
  expect(frame['Triangles, all passes']).toBeGreaterThan(2 * Number(traveler.Triangles));

  const idle = await freshPicture(page, 'diagnostics');
  expect(idle.distinctColors(STAGE)).toBeGreaterThan(100);
  expect(idle.share(isFlame, LANTERN)).toBeGreaterThan(0.01);
  await expectPoseToShow(page, 'Airborne', idle, 'diagnostics-airborne');

  await page.mouse.move(100, 180);
  await page.mouse.down();
  await page.mouse.move(300, 180);
  await page.mouse.up();
  expect((await freshPicture(page)).differenceFrom(idle, STAGE)).toBeGreaterThan(0.2);
});

test('the diagnostic page says when there is no such place', async ({ openPage }) => {
  const page = await openPage(`${PATH}&place=nowhere`);
  await expect(page.getByRole('alert')).toContainText('nowhere');
});

const SPARE_ARMS = ['1H_Sword_Offhand', 'Badge_Shield', 'Rectangle_Shield', 'Spike_Shield', '2H_Sword'];

const CHARACTERS = [
  {
    name: 'knight',
    folder: 'kaykit',
    file: 'Knight.glb',
    backend: 'webgpu',
    traveler: { clips: { idle: 'Idle', walk: 'Walking_A', airborne: 'Jump_Idle' }, scale: 0.65, hide: SPARE_ARMS },
    hand: 'handslot.r',
    // The file has 15 meshes.
    census: { Joints: 41, Draws: 15 - SPARE_ARMS.length },
  },
  {
    name: 'kenney',
    folder: 'kenney',
    file: 'character.glb',
    backend: 'webgl2',
    traveler: { clips: { idle: 'idle', walk: 'walk', airborne: 'jump' }, scale: 1.3 },
    hand: 'arm-right',
    census: { Draws: 6, Triangles: 550, Matrices: 6 },
  },
];

for (const { name, folder, file, backend, traveler, hand, census } of CHARACTERS) {
  test(`${file} becomes the traveler through data alone`, async ({ openPage, server, scratch }) => {
    test.skip(!existsSync(SHARED_MODELS), 'This checkout has no ../shared/gltf.');
    const worldFile = writeEditedWorld(join(scratch, 'game'), (world) => {
      const { attachments } = world.traveler as { attachments: object[] };
      world.models.push({ id: name, file: join(SHARED_MODELS, folder, file) });
      world.traveler = { model: name, ...traveler, attachments: attachments.map((item) => ({ ...item, node: hand })) };
    });
    expect(await server.apply(worldFile)).toMatchObject({ code: 0 });

    const page = await openPage(`${PATH}&backend=${backend}`, { context: VIEWPORT });
    expect(await factsOf(page, 'Traveler')).toMatchObject(census);
    await expectPoseToShow(page, 'Airborne', await freshPicture(page, name), `${name}-airborne`);
  });
}
