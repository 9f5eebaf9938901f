// Folders of models coming in, and the world's folder going out and back as a ZIP file.

import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, test } from '../support/fixtures.ts';
import { BUNDLED_WORLD, STARTER_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import { runProgram } from '../support/server.ts';
import { objectById } from '../support/world.ts';

test.use({ world: STARTER_WORLD, serve: { flags: [] } });

const bundled = (name: string): string => join(dirname(BUNDLED_WORLD), 'models', `${name}.glb`);
/** Another maker's ZIP program, which every checkout has. */
const archive = (cwd: string, ...words: string[]): unknown => execFileSync('cmake', ['-E', 'tar', ...words], { cwd });

test('models keep their folders and names, from a drop to a ZIP file and back', async ({
  openPage,
  scratch,
  server,
}) => {
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page } = ada;
  const log = page.getByRole('log', { name: 'Messages' });
  const drop = (models: Record<string, string>): Promise<void> => {
    for (const [folder, model] of Object.entries(models)) {
      mkdirSync(join(scratch, folder), { recursive: true });
      copyFileSync(bundled(model), join(scratch, folder, 'scene.glb'));
    }
    return ada.drop(...Object.keys(models).map((folder) => join(scratch, folder)));
  };

  await test.step('two files of one name stay two models, also under a new id', async () => {
    await drop({ oak: 'crate', pine: 'barrel' });
    await ada.button('Model scene').click();
    await ada.type('Id', 'oak');
    await ada.field('Collision').selectOption('none');
    await drop({ pine: 'barrel', oak: 'lamp' });
    await expect(ada.dialog.getByRole('group')).toHaveText([/^oak by oak\/scene\.glb/]);
    await ada.button('Import', ada.dialog).click();
    await expect(log).toContainText('Imported 1 model. The draft had 1 model already.');
    await ada.save(2);
    expect((await server.draft()).models.slice(-2)).toMatchObject([
      { id: 'oak', collision: 'none' },
      { id: 'scene-2' },
    ]);
  });

  const folder = join(scratch, 'unpacked');
  const file = join(folder, 'world.json');
  await test.step('the ZIP file holds unsaved work too, and passes the check by itself', async () => {
    await ada.add('Box', 'box');
    const download = page.waitForEvent('download');
    await ada.choose('Files', 'Download as ZIP');
    mkdirSync(folder);
    archive(folder, 'xf', await (await download).path());
    expect(await runProgram(['check', file])).toMatchObject({ code: 0 });
    const world = JSON.parse(readFileSync(file, 'utf8'));
    expect(objectById(world, 'box')).toBeDefined();
    expect(readFileSync(join(folder, world.models.at(-1).file))).toEqual(readFileSync(bundled('barrel')));
    expect(world.models.at(-1).file).toMatch(/pine\/scene\.glb$/);
  });

  await test.step('edited and dropped again, it is merged with what the draft has gained, as one edit', async () => {
    await ada.add('Cone', 'cone');
    writeFileSync(file, readFileSync(file, 'utf8').replace('"id": "ground"', '"id": "lawn"'));
    archive(scratch, 'cf', 'edited.zip', '--format=zip', 'unpacked');
    await ada.drop(join(scratch, 'edited.zip'));
    await expect(ada.dialog).toContainText('The draft has 1 change that this folder lacks.');
    await expect(ada.dialog.getByLabel('Merge')).toBeChecked();
    await Picture.of(page, 'atelier-open-zip');
    await ada.button('Open', ada.dialog).click();
    for (const id of ['lawn', 'box', 'cone']) await expect(ada.row(id)).toBeVisible();
    await ada.button('Undo').click();
    await expect(ada.row('ground')).toBeVisible();

    writeFileSync(join(scratch, 'notes.zip'), 'not a ZIP file');
    await ada.drop(join(scratch, 'notes.zip'));
    await expect(log).toContainText(/notes\.zip was not opened/i);
  });
});
