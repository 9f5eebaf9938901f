// A bad line or an odd browser costs the player no texture.

import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { Gltf } from '../support/gltf.ts';
import { COMPRESSED_IMAGES } from '../support/paths.ts';
import { hasHue, Picture } from '../support/pixels.ts';
import type { Sight } from '../support/player.ts';
import type { Server } from '../support/server.ts';
import { entryObjects, writeEditedWorld } from '../support/world.ts';

const CHROME_ON_IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/130.0 Mobile/15E148 Safari/604.1';
const POSTER: Sight = { at: [0, 2, 1], from: [0, 0, 4], size: [1, 1] };
const isMagenta = hasHue(305);

function magentaPoster(): Gltf {
  const poster = new Gltf();
  poster.paint([[255, 0, 255, 255]]);
  poster.material.extensions = { KHR_materials_unlit: {} };
  return poster;
}

/** Stands it before the spawn, and gives the path of its download. */
async function hang(model: Buffer | string, server: Server, folder: string): Promise<string> {
  const file = join(folder, 'poster.gltf');
  writeFileSync(file, model);
  const world = writeEditedWorld(folder, (edited) => {
    edited.models.push({ id: 'poster', file });
    entryObjects(edited).push({ id: 'poster', model: 'poster', position: [-3, 0, 1], scale: 6, collision: 'none' });
  });
  expect(await server.apply(world)).toMatchObject({ code: 0 });
  const { document } = await server.authoring<{ document: { models: { sha256: string }[] } }>('draft');
  return `/api/content/${document.models.at(-1)?.sha256}`;
}

test('Chrome on an iPhone gets textures in the worker, and one that fails is reported', async ({
  openPlayer,
  server,
  scratch,
}) => {
  await hang(magentaPoster().bytes(), server, scratch);
  const player = await openPlayer({
    name: 'Ada',
    query: { placement: 'worker' },
    context: { ...PHONE, userAgent: CHROME_ON_IPHONE },
  });
  expect((await player.look(POSTER, 'iphone-texture')).share(isMagenta)).toBe(1);

  await player.page.context().route(/basis_transcoder/, (route) => route.abort());
  const compressed = JSON.parse(magentaPoster().bytes().toString());
  const ktx2 = readFileSync(join(COMPRESSED_IMAGES, 'uastc-plain.ktx2'));
  compressed.images[0] = { name: 'notice', uri: `data:image/ktx2;base64,${ktx2.toString('base64')}` };
  await hang(JSON.stringify(compressed), server, scratch);
  await expect(player.page.getByRole('status')).toContainText(/The texture “notice” of model \w+ could not be decoded/);
  await Picture.of(player.page, 'iphone-texture-failed');
});

test("a model's download that keeps breaking off goes on by range", async ({
  openPlayer,
  lossyProxy: proxy,
  server,
  scratch,
}) => {
  // With no texture, what is downloaded is the file itself.
  const poster = new Gltf();
  poster.surface.baseColorFactor = [1, 0, 1, 1];
  poster.material.extensions = { KHR_materials_unlit: {} };
  // Words that compress, so that the first answer is compressed and the rest are not.
  poster.material.extras = randomBytes(400_000).toString('hex');
  proxy.cutting = { path: await hang(poster.bytes(), server, scratch), bytes: 100_000 };
  const player = await openPlayer({ name: 'Ada', origin: proxy.url });
  expect((await player.look(POSTER)).share(isMagenta)).toBe(1);
  expect(proxy.ranges.filter((range) => range?.startsWith('bytes=')).length).toBeGreaterThan(4);
});
