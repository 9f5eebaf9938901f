// Imports models in the atelier, and looks at their thumbnails, which the player's renderer draws.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { FileChooser, Page } from '@playwright/test';
import { atelierPath } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { Gltf } from '../support/gltf.ts';
import { FINISHES, FLAGS, OTHERS, SQUARES } from '../support/gltf-variants.ts';
import { SCREENSHOTS, SHARED_MODELS, STARTER_WORLD } from '../support/paths.ts';
import { type ColorTest, hasHue, Picture } from '../support/pixels.ts';

const DESK = { context: { viewport: { width: 900, height: 500 } } };
const LEFT = { left: 0.3, top: 0.4, right: 0.4, bottom: 0.6 };
const RIGHT = { left: 0.62, top: 0.4, right: 0.72, bottom: 0.6 };
const CORNER = { left: 0, top: 0, right: 0.02, bottom: 0.02 };

const [isRed, isGreen, isBlue] = [hasHue(0), hasHue(110), hasHue(240)];

test.use({ world: STARTER_WORLD, serve: { flags: [] } });

const bytesOf = (dataUrl: string): Buffer => Buffer.from(dataUrl.slice(dataUrl.indexOf(',')), 'base64');

async function choose(page: Page, button: string, files: Parameters<FileChooser['setFiles']>[0]): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button }).click();
  await (await chooser).setFiles(files);
}

/** Runs in the page. Gives data URLs: of each model's thumbnail by its id, and of a sheet with all of them. */
async function photographCards(cards: HTMLElement[]): Promise<{ each: [string, string][]; sheet: string }> {
  const [side, caption, columns] = [192, 20, 6];
  const height = Math.ceil(cards.length / columns) * (side + caption);
  const sheet = Object.assign(document.createElement('canvas'), { width: columns * side, height });
  const pen = Object.assign(sheet.getContext('2d') as CanvasRenderingContext2D, { font: '13px sans-serif' });
  const each: [string, string][] = [];
  for (const [index, card] of cards.reverse().entries()) {
    const [id, image] = [card.ariaLabel?.replace('Model ', '') ?? '', card.querySelector('img') as HTMLImageElement];
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    canvas.getContext('2d')?.drawImage(image, 0, 0, side, side);
    each.push([id, canvas.toDataURL()]);
    const [x, y] = [(index % columns) * side, Math.floor(index / columns) * (side + caption)];
    pen.drawImage(canvas, x, y);
    pen.fillStyle = '#888';
    pen.fillText(id, x + 4, y + side + 14);
  }
  return { each, sheet: sheet.toDataURL() };
}

/** Leaves a contact sheet in build/screenshots/, and gives a way to each picture on it. */
async function contactSheet(page: Page, count: number, name: string): Promise<(id: string) => Picture> {
  const cards = page.getByRole('list', { name: 'Art' }).getByRole('button', { name: /^Model / });
  // The world has a traveler already.
  await expect(cards).toHaveCount(count + 1);
  for (const card of await cards.all()) {
    await card.evaluate((element) => element.scrollIntoView());
    await expect(card.locator('img, .thumbnail[title]:not([title=""])')).toBeAttached();
    expect(await card.locator('.thumbnail').getAttribute('title')).toBeFalsy();
  }
  const { each, sheet } = await cards.evaluateAll(photographCards);
  mkdirSync(SCREENSHOTS, { recursive: true });
  writeFileSync(join(SCREENSHOTS, `${name}.png`), bytesOf(sheet));
  const pictures = new Map(each);
  return (id) => {
    expect([...pictures.keys()]).toContain(id);
    return new Picture(bytesOf(pictures.get(id) ?? ''));
  };
}

function standsOut(picture: Picture): ColorTest {
  const [red, green, blue] = picture.pointsWhere(() => true, CORNER)[0]?.color ?? [0, 0, 0];
  return (color) => Math.abs(color[0] - red) + Math.abs(color[1] - green) + Math.abs(color[2] - blue) > 24;
}

/** Of the picture, what is not the backdrop. */
const coverage = (picture: Picture): number => picture.share(standsOut(picture));

/** How many separate runs of columns have green in them. */
function greenStripes(picture: Picture): number {
  const columns = new Set(picture.pointsWhere(isGreen).map(({ x }) => x));
  return [...columns].filter((x) => !columns.has(x - 1)).length;
}

for (const backend of ['webgpu', 'webgl2']) {
  test(`each way that glTF has to say a thing is drawn alike on ${backend}`, async ({ openPage }) => {
    const page = await openPage(atelierPath(`quality=low&backend=${backend}`), DESK);
    const files = Object.entries({ ...SQUARES, ...FLAGS, ...FINISHES, ...OTHERS }).map(([name, vary]) => {
      const file = new Gltf();
      vary(file);
      return { name: `${name}.gltf`, mimeType: 'model/gltf+json', buffer: file.bytes() };
    });
    await choose(page, 'Import files', files);
    const picture = await contactSheet(page, files.length, `gltf-variants-${backend}`);

    const square = picture('square');
    expect(square.share(isGreen)).toBeGreaterThan(0.4);
    for (const id of Object.keys(SQUARES)) expect.soft(picture(id).differenceFrom(square), id).toBeLessThan(0.005);
    for (const id of Object.keys(FLAGS)) {
      expect.soft([picture(id).share(isRed, LEFT), picture(id).share(isBlue, RIGHT)], id).toEqual([1, 1]);
    }
    for (const id of Object.keys(FINISHES)) {
      expect
        .soft(
          picture(id).share(([red, green, blue]) => green > Math.max(red, blue) + 20, LEFT),
          id,
        )
        .toBe(1);
    }
    expect.soft(picture('glass').differenceFrom(square, LEFT)).toBe(1);
    const nothing = picture('one-sided back');
    expect.soft(coverage(nothing)).toBe(0);
    expect.soft(picture('mask').differenceFrom(square, LEFT)).toBe(0);
    expect.soft(picture('mask').differenceFrom(nothing, RIGHT)).toBe(0);
    // The backdrop's blue shows through the red.
    expect.soft(picture('blend').share(([red, green, blue]) => red > blue && blue > green + 15, LEFT)).toBe(1);
    expect.soft(picture('line loop').share(isGreen, LEFT)).toBe(0);
    expect.soft(coverage(picture('line loop'))).toBeGreaterThan(0.012);
    expect.soft(coverage(picture('points')) * 192 ** 2).toBeGreaterThan(90);
    expect.soft(coverage(picture('points'))).toBeLessThan(0.02);
    expect.soft(greenStripes(picture('five nodes'))).toBe(5);
  });
}

test('every sample model imports from one folder, and is drawn', async ({ openPage }) => {
  test.skip(!existsSync(SHARED_MODELS), 'This checkout has no ../shared/gltf.');
  const listing = JSON.parse(readFileSync(join(SHARED_MODELS, 'expected.json'), 'utf8'));
  const samples = Object.entries<{ triangles: number }>(listing).filter(([file]) => file !== '_method');
  const page = await openPage(atelierPath('quality=low&backend=webgpu'), DESK);
  await choose(page, 'Import a folder', SHARED_MODELS);
  const picture = await contactSheet(page, samples.length, 'contact-sheet');

  for (const [file, { triangles }] of samples) {
    const id = basename(file).replace(/(\.(glb|gltf))+$/, '');
    const card = page.getByRole('button', { name: `Model ${id}`, exact: true });
    await expect.soft(card).toContainText(`${triangles.toLocaleString('en')} triangle`);
    expect.soft(coverage(picture(id)), id).toBeGreaterThan(0.05);
  }
  for (const [twin, original] of [
    ['Fox-2', 'Fox'],
    ['Fox-meshopt', 'Fox'],
    ['stairs-meshopt', 'stairs'],
  ] as const) {
    expect.soft(picture(twin).differenceFrom(picture(original)), twin).toBeLessThan(0.005);
  }
  expect.soft(picture('Fox').share(hasHue(35)), 'its texture').toBeGreaterThan(0.05);
  expect.soft(picture('Box').share(isRed), 'the Draco box').toBeGreaterThan(0.3);
  expect.soft(picture('BoxVertexColors').distinctColors()).toBeGreaterThan(200);
});
