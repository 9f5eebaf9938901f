// The engine knows no game, and the zoo is the proof.

import assert from 'node:assert/strict';
import { globSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { encodePng, type Media } from '../../games/darkwind/art/media-files.ts';
import * as dungeon from '../../games/dungeon/art/models.ts';
import { buildZooModels, ZOO_MODELS_FOLDER } from '../../games/engine-zoo/art/models.ts';
import * as hangout from '../../games/hangout/art/models.ts';
import * as race from '../../games/race/art/models.ts';
import { GAMES, type Json, listProperties, ROOT, readGame, resolve, TEMPLATES, walk } from './worlds.ts';

/** Ids in a game that the sources use in another sense: the product's name, and everyday words. */
const COINCIDENCES = [
  'darkwind',
  'dungeon',
  'hangout',
  'race',
  'boards',
  'boundary',
  'bounds',
  'crate',
  'gate',
  'leg',
  'notice',
  'rock',
  'wall',
];

/** The texts under these keys. An interaction's id means nothing outside its object. */
function textsIn(world: Json, keys: string[]): Set<string> {
  const named = [...walk(world)].filter(
    ({ path }) =>
      path.at(-3) !== 'interactions' && (keys.includes(`${path.at(-1)}`) || keys.includes(`${path.at(-2)}`)),
  );
  return new Set(named.flatMap(({ value }) => (typeof value === 'string' ? [value] : [])));
}

function productFiles(extensions: string): string[] {
  return globSync(`{engine,server,web}/**/*.{${extensions}}`, { cwd: ROOT, exclude: ['web/generated'] });
}

test('the zoo uses every key of the format, and every choice', () => {
  const used = Map.groupBy(walk(readGame('engine-zoo')), (spot) => spot.declaration);
  const unused = [...listProperties()].flatMap(([declaration, path]) => {
    const values = used.get(declaration)?.map((spot) => spot.value);
    // One bone stands for all of them.
    if (!values) return resolve(declaration)['x-bone'] && !path.endsWith('/neck') ? [] : [path];
    // There are more keys and buttons than a world can have actions, and more shared clips than a graph has states.
    if (path.startsWith('/actions/') || path.endsWith('/shared')) return [];
    return (resolve(declaration).enum ?? [])
      .filter((choice) => !values.includes(choice))
      .map((choice) => `${path}: ${choice}`);
  });
  // An asset named by its hash is one that a server holds, so a file that stands alone cannot have one. And a
  // world has one camera.
  assert.deepEqual(unused.sort(), ['/camera/view: first', '/models/sha256', '/scripts/path']);
});

test('the games share no id, name or model', () => {
  const [first = [], second = []] = GAMES.map((game) => [
    ...textsIn(readGame(game), ['id', 'flags', 'name', 'title']),
    ...globSync(`${ROOT}games/${game}/models/*`).map((file) => readFileSync(file, 'base64')),
  ]);
  assert.deepEqual(
    first.filter((text) => second.includes(text)),
    [],
  );
});

test("no source of the engine, the server or the pages holds a game's id", () => {
  const ids = new Set([...GAMES, ...TEMPLATES].flatMap((game) => [...textsIn(readGame(game), ['id', 'flags'])]));
  // A game may name something with one of the format's own words.
  for (const [declaration, path] of listProperties()) {
    const { items, enum: choices = items?.enum ?? [], 'x-built-in': builtIn = [] } = resolve(declaration);
    for (const word of [...path.split('/'), ...choices, ...builtIn]) ids.delete(`${word}`);
  }
  for (const word of COINCIDENCES) ids.delete(word);

  const sources = productFiles('h,cpp,fbs,ts,tsx,html');
  assert.ok(sources.length > 100 && ids.size > 100);
  const mentions = sources.flatMap((file) => {
    const literals = readFileSync(ROOT + file, 'utf8').match(/(?<=["'])[\w-]+(?=["'])/g) ?? [];
    return literals.filter((literal) => ids.has(literal)).map((id) => `${file}: ${id}`);
  });
  assert.deepEqual(mentions, []);
});

test("nor do they hold any art, or reach into a game's folder", () => {
  assert.deepEqual(productFiles('glb,gltf,bin,png,jpg,webp,ktx2,ogg,mp3,wav'), []);
  const reaches = (file: string): boolean => /\bgames\//.test(readFileSync(ROOT + file, 'utf8'));
  assert.deepEqual(productFiles('h,cpp,ts,tsx,html,css,txt').filter(reaches), []);
});

const ART = {
  'engine-zoo': { buildModels: buildZooModels, MODELS_FOLDER: ZOO_MODELS_FOLDER },
  dungeon,
  hangout,
  race,
};
for (const [game, { buildModels, MODELS_FOLDER }] of Object.entries(ART)) {
  test(`the art of ${game} reproduces its committed models`, async () => {
    const built = await buildModels();
    assert.deepEqual(readdirSync(MODELS_FOLDER).sort(), [...built.keys()].sort());
    for (const [file, bytes] of built) {
      assert.ok(
        readFileSync(new URL(file, MODELS_FOLDER)).equals(bytes),
        `${file} is stale; see games/${game}/README.md`,
      );
    }
  });
}

for (const game of ['darkwind', 'engine-zoo', ...TEMPLATES]) {
  test(`the art of ${game} has all of its images and sounds, and reproduces the images`, async () => {
    const { images, sounds }: Media = (await import(`../../games/${game}/art/media.ts`)).MEDIA;
    const files = globSync('{images,heightmaps,sounds}/*', { cwd: `${ROOT}games/${game}` });
    assert.deepEqual(files.sort(), Object.keys({ ...images, ...sounds }).sort());
    // Neither a compressor nor an MP3 encoder gives the same bytes on every processor.
    for (const [file, painting] of Object.entries(images)) {
      const [made, committed] = [encodePng(painting), readFileSync(`${ROOT}games/${game}/${file}`)];
      assert.ok(PNG.sync.read(made).data.equals(PNG.sync.read(committed).data), `${file} is stale`);
    }
  });
}

test('only the command that copies a template names it', () => {
  const names = (file: string): boolean => /["'](dungeon|hangout|race)["']/.test(readFileSync(ROOT + file, 'utf8'));
  assert.deepEqual(productFiles('h,cpp,ts,tsx').filter(names), ['server/cli/main.cpp']);
});
