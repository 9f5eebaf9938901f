// Each kind of art, on both back ends, and changed under a player.

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodePng } from '../../../games/darkwind/art/media-files.ts';
import type { Painting } from '../../../games/darkwind/art/painting.ts';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { Gltf } from '../support/gltf.ts';
import { COMPRESSED_IMAGES, SHARED_ART } from '../support/paths.ts';
import { type ColorTest, hasHue, hsv, type Picture } from '../support/pixels.ts';
import type { Sight } from '../support/player.ts';
import { type World, writeEditedWorld } from '../support/world.ts';

const [isRed, isYellow, isGreen, isBlue] = [hasHue(0), hasHue(58), hasHue(110), hasHue(235)];
const isWhite: ColorTest = (color) => hsv(color).value > 0.7 && hsv(color).saturation < 0.2;
const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const TOP_LEFT = { left: 0.1, right: 0.4, top: 0.1, bottom: 0.4 };
const TOP_RIGHT = { ...TOP_LEFT, left: 0.6, right: 0.9 };

/** The exhibits stand in a row, 6 m apart. */
const spot = (index: number): [number, number, number] => [6 * index, 2, 0];
const sight = (index: number, size: Sight['size'] = [2, 2]): Sight => ({ at: spot(index), from: [0, 0, 3], size });

function stripesIn(picture: Picture): number {
  const row = picture.pointsWhere(isRed, { left: 0, right: 1, top: 0.5, bottom: 0.52 });
  const columns = new Set(row.map(({ x }) => x));
  return [...columns].filter((x) => !columns.has(x - 1)).length;
}

function gallery(
  folder: string,
  images: Record<string, Painting>,
  models: Record<string, Gltf>,
  place: object,
  more = {},
): string {
  for (const [id, painting] of Object.entries(images)) writeFileSync(join(folder, `${id}.png`), encodePng(painting));
  for (const [id, model] of Object.entries(models)) writeFileSync(join(folder, `${id}.gltf`), model.bytes());
  const { objects, ...keys } = place as World['places'][0];
  return writeEditedWorld(folder, (world) => {
    world.images = Object.keys(images).map((id) => ({ id, file: `${id}.png` }));
    world.models.push(...Object.keys(models).map((id) => ({ id, file: `${id}.gltf` })));
    const floor = { id: 'floor', shape: 'box', position: [0, -0.5, 6], scale: [4, 1, 4] };
    world.places = [{ id: 'garden', spawn: { position: [0, 0, 6] }, ...keys, objects: [floor, ...objects] } as never];
    for (const [list, entries] of Object.entries(more))
      world[list] = [...((world[list] as []) ?? []), ...(entries as [])];
  });
}

/** Its clip moves it 1 m to the left. */
function morphing(): Gltf {
  const model = new Gltf();
  model.primitive.targets = [{ POSITION: model.floats('VEC3', [-1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0]) }];
  const sampler = { input: model.floats('SCALAR', [0, 1, 9]), output: model.floats('SCALAR', [0, 1, 1]) };
  model.more.animations = [{ samplers: [sampler], channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }] }];
  return model;
}

/** The first four joints stand still, and the other four, with half of the weight, are 2 m to the left. */
function eightJoints(): Gltf {
  const model = new Gltf();
  for (const set of [0, 1]) {
    model.attributes[`JOINTS_${set}`] = model.accessor(
      'VEC4',
      Uint8Array.from({ length: 16 }, (_, at) => 4 * set + (at % 4)),
    );
    model.attributes[`WEIGHTS_${set}`] = model.floats('VEC4', Array(16).fill(1 / 8));
  }
  const joints = Array.from({ length: 8 }, (_, joint) => ({ translation: [joint < 4 ? 0 : -2, 0, 0] }));
  model.nodes = [{ mesh: 0, skin: 0 }, ...joints];
  model.more.skins = [{ joints: joints.map((_, joint) => joint + 1) }];
  return model;
}

function glossy(): Gltf {
  const model = new Gltf();
  model.material.extensions = {
    KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [1, 0, 0, 1], specularFactor: [0, 0, 0] },
  };
  return model;
}

/** It is white, with a blue light before it. */
function lit(): Gltf {
  const model = new Gltf();
  model.surface.baseColorFactor = [0.2, 0.2, 0.2, 1];
  model.nodes.push({ translation: [0.5, 0.5, 1], extensions: { KHR_lights_punctual: { light: 0 } } });
  model.more.extensions = {
    KHR_lights_punctual: { lights: [{ type: 'point', color: BLUE, intensity: 12, range: 2.5 }] },
  };
  return model;
}

const IMAGES: Record<string, Painting> = {
  stripe: { width: 64, height: 64, at: (u) => (u > 0.25 && u < 0.75 ? RED : BLUE) },
  corner: { width: 64, height: 64, at: (u, v) => (u < 0.5 && v < 0.5 ? RED : GREEN) },
  meadow: { width: 64, height: 32, at: () => GREEN },
  // Red toward -Z and blue toward +Z.
  sky: { width: 128, height: 64, at: (u) => (u > 0.25 && u < 0.75 ? [0.8, 0, 0] : [0, 0, 0.8]) },
};
const MODELS = { morphing: morphing(), eight: eightJoints(), glossy: glossy(), lit: lit() };

function exhibits(poster: string, words: string): object[] {
  const board = { shape: 'box', scale: [2, 2, 0.1] };
  const land = {
    size: [4, 1, 4],
    cells: 16,
    layers: [
      { id: 'low', color: 'lime' },
      { id: 'high', color: 'yellow', minHeight: 1 },
    ],
  };
  return [
    { ...board, material: { map: 'stripe', tile: 0.5 } },
    { poster: { image: poster, width: 2 } },
    { text: { content: words, size: 1.5, bold: true, glow: 1 } },
    { particles: { preset: 'smoke', color: 'lime', glow: 1, opacity: 1, speed: 0, gravity: 0, size: 1.5 } },
    {
      ...board,
      material: { color: '#888' },
      light: { color: 'red', intensity: 30, range: 3, cone: 40, direction: [0, 0, -1], offset: [0, 0, 20] },
    },
    {
      position: [30, 1, 0],
      terrain: { ...land, strokes: [{ tool: 'raise', radius: 2, strength: 2, path: [[0, 0, 0]] }] },
    },
    { model: 'morphing', animation: { clip: 0 } },
    { model: 'eight' },
    { model: 'glossy' },
    { model: 'lit' },
    { shape: 'sphere', scale: 2, material: { color: 'white', metalness: 1, roughness: 0 } },
  ].map((keys, index) => ({ id: `exhibit-${index}`, position: spot(index), ...keys }));
}

const DUSK = {
  sky: '#202020',
  horizon: '#202020',
  ambient: { sky: 'white', ground: 'white', intensity: 1.5 },
  sun: { intensity: 0 },
};

for (const backend of ['webgpu', 'webgl2']) {
  test(`images, text, particles, lights, terrain and whole models are drawn and change live: ${backend}`, async ({
    openPlayer,
    server,
    scratch,
  }) => {
    const show = async (environment: object, poster: string, words: string): Promise<void> => {
      const outcome = await server.apply(
        gallery(scratch, IMAGES, MODELS, { environment, objects: exhibits(poster, words) }),
      );
      expect(outcome.code, outcome.stderr).toBe(0);
    };
    await show(DUSK, 'corner', 'I');
    const player = await openPlayer({ name: 'Ada', query: { backend } });
    const look = (index: number, size?: Sight['size']): Promise<Picture> =>
      player.look(sight(index, size), `art-${backend}-${index}`);

    expect(stripesIn(await look(0)), 'four tiles of half a metre').toBeGreaterThanOrEqual(4);
    expect(stripesIn(await look(0))).toBeLessThanOrEqual(5);
    const poster = await look(1);
    expect([poster.share(isRed, TOP_LEFT), poster.share(isGreen, TOP_RIGHT)]).toEqual([1, 1]);

    const letter = (await look(2)).share(isWhite);
    expect(letter).toBeGreaterThan(0.03);
    const near = await player.picture(`art-${backend}-near`, { camera: { position: [12, 2, 0.3], focus: [12, 2, 0] } });
    const isBlurred: ColorTest = (color) => hsv(color).value > 0.25 && hsv(color).value < 0.7;
    expect(near.share(isWhite), 'a stem of the letter, from close by').toBeGreaterThan(0.2);
    expect(near.share(isBlurred)).toBeLessThan(0.01);

    expect((await look(3, [0.5, 0.5])).share(isGreen)).toBeGreaterThan(0.9);
    const wall = await look(4);
    expect(wall.share(isRed, { left: 0.4, right: 0.6, top: 0.4, bottom: 0.6 })).toBe(1);
    expect(wall.share(isRed, { left: 0, right: 0.15, top: 0, bottom: 1 })).toBe(0);
    const hill = await look(5);
    expect(hill.share(isYellow, { left: 0.45, right: 0.55, top: 0.1, bottom: 0.2 })).toBe(1);
    expect(hill.share(isGreen, { left: 0.3, right: 0.7, top: 0.9, bottom: 1 })).toBe(1);

    expect((await look(6)).share(isGreen, TOP_RIGHT)).toBe(1);
    const [x, y] = spot(6);
    const morphed = await player.picture(undefined, {
      camera: { position: [x, y + 0.5, 3], focus: [x, y + 0.5, 0] },
      seconds: 2,
    });
    expect(morphed.share(isGreen, { left: 0.38, right: 0.48, top: 0.45, bottom: 0.55 })).toBe(1);
    expect(morphed.share(isGreen, { left: 0.52, right: 1, top: 0, bottom: 1 })).toBe(0);
    const skinned = await look(7);
    expect([skinned.share(isGreen, TOP_LEFT), skinned.share(isGreen, TOP_RIGHT)]).toEqual([1, 0]);
    expect((await look(8)).share(isRed, TOP_RIGHT)).toBe(1);
    expect((await look(9)).share(isBlue, TOP_RIGHT)).toBe(1);

    await show({ panorama: { image: 'sky' }, sun: { intensity: 0 } }, 'stripe', 'II');
    await expect
      .poll(async () => (await look(10, [0.4, 0.4])).share(isBlue), 'a mirror shows what is behind us')
      .toBe(1);
    const open = await player.look({ at: [70, 9, 0], from: [0, 0, 3], size: [2, 2] });
    expect(open.share(isRed)).toBe(1);
    expect(
      (await look(4)).share(isBlue, { left: 0, right: 0.1, top: 0.1, bottom: 0.9 }),
      'the sky lights the wall',
    ).toBeGreaterThan(0.5);
    expect((await look(2)).share(isWhite)).toBeGreaterThan(1.6 * letter);
    expect((await look(1)).share(isGreen)).toBe(0);

    const wallSide = async (color: ColorTest): Promise<number> =>
      (await look(4)).share(color, { left: 0, right: 0.1, top: 0.1, bottom: 0.9 });
    await show({ panorama: { image: 'meadow' }, sun: { intensity: 0 } }, 'stripe', 'II');
    await expect.poll(() => wallSide(isGreen), 'another sky lights it').toBe(1);
    await show(DUSK, 'stripe', 'II');
    await expect.poll(() => wallSide((color) => hsv(color).saturation < 0.1 && hsv(color).value > 0.2)).toBe(1);
    expect((await player.report()).frame.deviceLosses).toBe(0);
  });
}

for (const [where, query] of Object.entries({ 'a room': {}, 'a solo journey': { solo: '1' } })) {
  test(`a script changes a poster and a text, and shows a burst, in ${where}`, async ({
    openPlayer,
    server,
    scratch,
  }) => {
    const look = "self.setLook({ image: 'corner' }); room.object('words').setLook({ text: 'II' });";
    const burst =
      "room.burst('smoke', [18, 2, 0], { color: 'lime', glow: 1, opacity: 1, speed: 0, gravity: 0, size: 1.5, seconds: 30 });";
    const source = `import { script } from 'darkwind'; export default script({ on: { use({ self, room }) { ${look} ${burst} } } });`;
    writeFileSync(join(scratch, 'show.js'), source);
    const objects = [
      {
        id: 'bill',
        position: spot(0),
        poster: { image: 'stripe', width: 2, alternates: ['corner'] },
        script: { id: 'show' },
        interactions: [{ id: 'go', prompt: 'Go', reach: 9 }],
      },
      { id: 'words', position: spot(2), dynamic: true, text: { content: '.', size: 1.5, bold: true, glow: 1 } },
    ];
    const file = gallery(
      scratch,
      IMAGES,
      {},
      { environment: DUSK, objects },
      { scripts: [{ id: 'show', file: 'show.js' }] },
    );
    expect(
      await server.apply(writeEditedWorld(scratch, (world) => Object.assign(world, { solo: true }), file)),
    ).toMatchObject({ code: 0 });
    const player = await openPlayer({ name: 'Ada', query });
    const shown = async (): Promise<boolean[]> => [
      (await player.look(sight(0))).share(isGreen) > 0.5,
      (await player.look(sight(2))).share(isWhite) > 0.06,
      (await player.look(sight(3, [0.5, 0.5]))).share(isGreen) > 0.5,
    ];
    expect(await shown()).toEqual([false, false, false]);
    await player.act('Go');
    await expect.poll(shown).toEqual([true, true, true]);
  });
}

test('a phone downloads a smaller version of a large image, and no decoder that it does not need', async ({
  openPlayer,
  server,
  scratch,
}) => {
  const wide: Painting = { width: 4096, height: 64, at: () => RED };
  const objects = [{ id: 'bill', position: spot(0), poster: { image: 'wide', width: 2, height: 2, glow: 1 } }];
  expect(await server.apply(gallery(scratch, { wide }, {}, { environment: DUSK, objects }))).toMatchObject({ code: 0 });
  const original = ((await server.draft()).images as { sha256: string }[])[0]?.sha256 ?? '';
  const visit = async (options: object): Promise<string> => {
    const urls: string[] = [];
    const player = await openPlayer({
      name: 'Ada',
      ...options,
      prepare: async (page) => page.context().on('request', (request) => urls.push(request.url())),
    });
    expect((await player.look(sight(0, [1, 1]))).share(isRed)).toBe(1);
    return urls.join();
  };
  expect(await visit({ query: { quality: 'medium' } })).toContain(original);
  expect(await visit({ query: { quality: 'medium' }, context: PHONE })).not.toMatch(
    new RegExp(`${original}|ktx2|basis|draco|signs|terrain`),
  );
});

for (const backend of ['webgpu', 'webgl2']) {
  test(`a real KTX2 texture and a real HDR sky are drawn: ${backend}`, async ({ openPlayer, server, scratch }) => {
    test.skip(!existsSync(SHARED_ART), `${SHARED_ART} is absent`);
    const more = {
      models: [{ id: 'lamp', file: join(SHARED_ART, 'ktx2/AnisotropyBarnLamp/AnisotropyBarnLamp.gltf') }],
      images: [{ id: 'dawn', file: join(SHARED_ART, 'sky/dawn.hdr') }],
    };
    const objects = [{ id: 'lamp', model: 'lamp', position: [0, 3, -1], scale: 10 }];
    const show = async (environment: object): Promise<void> =>
      expect(await server.apply(gallery(scratch, {}, {}, { environment, objects }, more))).toMatchObject({ code: 0 });
    await show(DUSK);
    const player = await openPlayer({ name: 'Ada', query: { backend } });
    // Under white light, only its texture can make it anything but grey.
    const isCopper: ColorTest = ([red, , blue]) => red > 1.15 * blue;
    const shade = await player.look({ at: [0, 1.55, 0.3], from: [0, 1, 3], size: [0.6, 0.2] }, `ktx2-${backend}`);
    expect(shade.share(isCopper)).toBeGreaterThan(0.9);

    await show({ panorama: { image: 'dawn' } });
    const lookUp = (): Promise<Picture> => player.look({ at: [0, 9, 20], from: [0, -1, -3], size: [2, 1] });
    await expect.poll(async () => (await lookUp()).brightness()).toBeGreaterThan(100);
    const sky = await lookUp();
    expect(sky.share(isWhite), 'it does not dazzle').toBeLessThan(0.5);
    await expect(player.page.getByText(/could not be decoded/)).toHaveCount(0);
  });
}

for (const backend of ['webgpu', 'webgl2']) {
  test(`a tiled map's holes are in its shadow too: ${backend}`, async ({ openPlayer, server, scratch }) => {
    const slats: Painting = { width: 64, height: 64, at: (u) => [0, 0, 1, u > 0.25 && u < 0.75 ? 0 : 1] };
    const objects = [
      { id: 'roof', shape: 'box', position: [0, 4, 0], scale: [4, 0.05, 4], material: { map: 'slats', tile: 1 } },
      { id: 'paving', shape: 'box', position: [0, -0.5, 0], scale: [8, 1, 8], material: { color: 'white' } },
    ];
    const environment = {
      ...DUSK,
      ambient: { intensity: 0 },
      sun: { color: 'red', intensity: 3, direction: [0, 1, 0.01] },
    };
    expect(await server.apply(gallery(scratch, { slats }, {}, { environment, objects }))).toMatchObject({ code: 0 });
    const player = await openPlayer({ name: 'Ada', query: { backend, quality: 'high' } });
    const look = () => player.look({ at: [0, 0, 0], from: [0, 3, 0.01], size: [3.8, 1] }, `slats-${backend}`);
    const floor = await look();
    expect(stripesIn(floor)).toBe(4);
    expect((await look()).differenceFrom(floor), 'a frame that repeats the recorded draws').toBe(0);
  });
}

test('a KTX2 image with no mipmaps is the same picture on a phone, without the transcoder', async ({
  openPlayer,
  server,
  scratch,
}) => {
  const images = [{ id: 'wide', file: join(COMPRESSED_IMAGES, 'etc1s-wide.ktx2') }];
  const objects = [{ id: 'bill', position: spot(0), poster: { image: 'wide', width: 2, height: 2, glow: 1 } }];
  expect(await server.apply(gallery(scratch, {}, {}, { environment: DUSK, objects }, { images }))).toMatchObject({
    code: 0,
  });
  for (const context of [undefined, PHONE]) {
    const urls: string[] = [];
    const player = await openPlayer({
      name: 'Ada',
      query: { quality: 'medium' },
      context,
      prepare: async (page) => page.context().on('request', (request) => urls.push(request.url())),
    });
    const poster = await player.look(sight(0));
    expect([poster.share(isRed, TOP_LEFT), poster.share(isGreen, TOP_RIGHT)]).toEqual([1, 1]);
    expect(urls.join().includes('basis_transcoder')).toBe(!context);
  }
});
