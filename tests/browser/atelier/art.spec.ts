import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'three/addons/libs/fflate.module.js';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { Gltf } from '../support/gltf.ts';
import { STARTER_WORLD, ZOO } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { entryObjects, objectById } from '../support/world.ts';

test.use({ world: STARTER_WORLD, serve: { flags: [] } });

const fromZoo = (file: string): Buffer => readFileSync(join(ZOO, file));

test('a kit comes in from its ZIP, with what was refused and warned of, and its parts are used', async ({
  openPage,
  server,
  scratch,
}) => {
  const filmed = new Gltf();
  filmed.more.cameras = [{ name: 'Hero shot', type: 'perspective', perspective: { yfov: 1, znear: 1 } }];
  const kit = {
    'Models/bothy.glb': fromZoo('models/bothy.glb'),
    'Models/filmed.gltf': filmed.bytes(),
    'Audio/jig.mp3': fromZoo('sounds/jig.mp3'),
    'Textures/torn.png': fromZoo('images/turf.png').subarray(0, 500),
    'meta.json': Buffer.from('{"author": "a studio"}'),
  };
  writeFileSync(join(scratch, 'kit.zip'), zipSync(kit));
  const page = await openPage(ATELIER_PATH, DESK);
  const ada = new Creator(page, 'Ada');
  await ada.drop(join(scratch, 'kit.zip'));
  const panel = page.getByRole('tabpanel', { name: 'Art' });
  await expect(panel.getByRole('alert')).toContainText(/torn\.png.*cut short/);
  await expect(panel.getByRole('status')).toContainText(/filmed\.gltf.*Hero shot/);
  await Picture.of(page, 'atelier-kit');
  for (const notice of ['alert', 'status'] as const) await ada.button('Dismiss', panel.getByRole(notice)).click();

  await ada.button('Sound jig').click();
  const preview = ada.inspector.getByLabel('Preview');
  await expect.poll(() => preview.evaluate((audio: HTMLAudioElement) => Math.round(audio.duration))).toBe(5);
  await Picture.of(page, 'atelier-sound');
  await ada.button("Use as this place's music").click();
  await ada.field('Footsteps').selectOption('snow');

  await ada.button('Model bothy').dblclick();
  await ada.inspects('bothy');
  await ada.choose('Add component', 'Door');
  await ada.field('Door', 'Node').selectOption('hatch');

  await ada.add('Box', 'box');
  const chooser = page.waitForEvent('filechooser');
  await ada.field('Material', 'Colour map').selectOption('Import…');
  await (await chooser).setFiles(join(ZOO, 'images/turf.png'));
  await expect(ada.field('Material', 'Colour')).toHaveValue('#ffffff');
  await ada.button('Image turf').click();
  await ada.type('Id', 'lawn');

  await ada.save(2);
  const world = await server.draft();
  expect(world.places[0]).toMatchObject({ music: { sound: 'jig' }, footsteps: 'snow' });
  expect(objectById(world, 'bothy').door).toEqual({ node: 'hatch' });
  expect(objectById(world, 'box').material).toEqual({ map: 'lawn' });
});

test('a prefab is made, placed, overridden and edited, through a reload and a colleague’s save', async ({
  openPage,
  server,
}) => {
  const page = await openPage(ATELIER_PATH, DESK);
  const ada = new Creator(page, 'Ada');
  await ada.add('Box', 'box');
  await ada.add('Spot light', 'spot');
  await ada.select('box', 'spot');
  await ada.choose('Edit', 'Make a prefab…');
  await ada.dialog.getByLabel('Its name').fill('lamp');
  await page.keyboard.press('Enter');
  await ada.inspects('lamp');
  await ada.add('lamp', 'lamp-2');

  await ada.button('spot', ada.section('Overrides')).click();
  await ada.type(['Overrides', 'spot', 'Light', 'Intensity'], -5);
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    'lamp-2 › Overrides › “spot” › Light › Intensity',
  );
  await ada.type(['Overrides', 'spot', 'Light', 'Intensity'], 5);
  await ada.button('Leave box out').click();
  await Picture.of(page, 'atelier-overrides');
  await ada.save(2);

  await ada.button('Open the prefab, to change every copy').click();
  await expect(ada.inspector).toContainText('It is placed 2 times');
  await ada.select('spot');
  await ada.type('Id', 'beam');
  await ada.type(['Light', 'Cone'], 20);
  await page.reload();
  await expect(ada.row('beam')).toBeVisible();
  await Picture.of(page, 'atelier-prefab');
  await server.saveDraft(
    (world) => (world.prefabs as { objects: object[] }[])[0]?.objects.push({ id: 'cap', shape: 'cone' }),
    'Bo',
  );
  await expect(ada.row('cap')).toBeVisible();
  await ada.save(4);

  const world = await server.draft();
  expect(world.prefabs).toMatchObject([
    { id: 'lamp', objects: [{ id: 'box' }, { id: 'beam', light: { cone: 20 } }, { id: 'cap' }] },
  ]);
  expect(objectById(world, 'lamp-2').overrides).toEqual({ box: null, beam: { light: { intensity: 5 } } });

  await ada.button('meadow entry').click();
  await ada.select('lamp-2');
  await ada.choose('Edit', 'Unpack the prefab');
  await ada.save(5);
  expect(entryObjects(await server.draft()).slice(-2)).toMatchObject([
    { id: 'lamp-2/beam', light: { intensity: 5, cone: 20 } },
    { id: 'lamp-2/cap' },
  ]);
});
