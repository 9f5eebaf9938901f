import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { expect, PHONE, test } from '../support/fixtures.ts';
import { STARTER_WORLD } from '../support/paths.ts';
import { Picture } from '../support/pixels.ts';
import type { Server } from '../support/server.ts';
import { objectById, writeEditedWorld } from '../support/world.ts';

test.use({ world: STARTER_WORLD });

const RULES = `import { script } from 'darkwind';
import { LAPS } from './lib/numbers.ts';

export default script({
  props: { laps: LAPS, title: 'Race', tint: '#ff0000', open: true, start: [0, 1, 0], prizes: [5, 1] },
  version: 1,

  roomState: { best: 0 },

  prompt: 'Look',
});
`;
const FILES = { 'scripts/rules.ts': RULES, 'scripts/lib/numbers.ts': 'export const LAPS = 3;\n' };

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** As a colleague who works in files. The world gets a manager that has these rules. */
async function applyRules(server: Server, scratch: string, rules = RULES): Promise<void> {
  const folder = join(scratch, 'game');
  writeFiles(folder, { ...FILES, 'scripts/rules.ts': rules });
  const file = writeEditedWorld(
    folder,
    (world) => {
      world.scripts = [{ id: 'rules', file: 'scripts/rules.ts' }];
      world.places[0].objects.push({ id: 'race', position: [0, 1, 0], script: { id: 'rules' } });
    },
    STARTER_WORLD,
  );
  expect(await server.apply(file, '--author', 'Bo')).toMatchObject({ code: 0 });
}

test('a manager is written with hints, mended, applied, and watched as a player meets it', async ({
  openPage,
  openPlayer,
}) => {
  const fetched: string[] = [];
  const prepare = async (page: Creator['page']) => page.context().on('request', (each) => fetched.push(each.url()));
  const ada = new Creator(await openPage(ATELIER_PATH, { ...DESK, prepare }), 'Ada');
  const { page } = ada;
  const problems = page.getByRole('status', { name: 'Problems' });
  const late = (): string[] => fetched.filter((url) => /sandbox|code-editor/.test(url));
  await ada.settle();
  expect(late()).toEqual([]);

  await test.step('it starts as a script that works', async () => {
    await ada.choose('Add', 'Manager…');
    await page.keyboard.press('Enter');
    await expect(ada.code).toBeFocused();
    await expect(problems).toHaveText('No problems');
    await ada.type('welcome', 'Hail');
    expect(late()).not.toEqual([]);
  });

  await test.step('keys are the editor’s, and types are completed, explained and checked', async () => {
    await ada.replaceLine('console.log', '');
    await page.keyboard.press('ArrowUp');
    await page.keyboard.type('      n?');
    for (const key of ['Backspace', 'Backspace']) await page.keyboard.press(key);
    await page.keyboard.type('player.te');
    await expect(page.getByRole('listbox').getByRole('option')).toContainText(['team', 'teleport']);
    await expect(page.getByText('Shown beside the name.')).toBeVisible();
    await Picture.of(page, 'atelier-completion');
    await page.keyboard.press('Tab');
    await page.keyboard.type(' = 4;');
    await ada.button('1 problem').click();
    await expect(page.getByRole('listbox')).toContainText("Type 'number' is not assignable to type 'string'");
    await page.keyboard.press('Escape');
    await ada.code.getByText('say', { exact: true }).hover();
    await expect(page.getByText('say(text: string')).toBeVisible();
    await expect(ada.row('manager')).toBeVisible();
  });

  await test.step('a syntax error holds up the save, and leads to its line', async () => {
    await ada.replaceLine('player.team', '      const = ;');
    await ada.button('3D view').click();
    await ada.button('Save changes').click();
    await expect(page.getByRole('alert')).toContainText('manager › Line 14: SyntaxError');
    await expect(ada.code.locator('.cm-activeLine')).toHaveText('const = ;');
    await Picture.of(page, 'atelier-syntax-error');
    await ada.replaceLine('const = ;', "      console.warn('<b>in</b>', player.name);");
    await ada.save(2);
  });

  await test.step('the console shows what it wrote and keeps', async () => {
    await ada.button('Apply saved revision').click();
    await expect(ada.card).toContainText('LiveRevision 2 ');
    await page.getByRole('tab', { name: 'Console' }).click();
    const player = await openPlayer({ name: 'Cy' });
    await expect(player.page.getByText('Hail, Cy!')).toBeVisible();
    await expect(page.getByRole('region', { name: 'Log' })).toContainText('<b>in</b> Cy');
    await expect(page.getByRole('region', { name: 'State' }).getByRole('button')).toHaveText([
      'Room arrivals 1',
      /^Cy \(\d+\) visits 1$/,
    ]);
    await ada.code.press('Control+Home');
    await ada.button('3D view').click();
    await ada.button('manager:14').click();
    await expect(ada.code.locator('.cm-activeLine')).toContainText('console.warn');
    await Picture.of(page, 'atelier-console');
  });
});

test('scripts are imported, given props, renamed and deleted', async ({ openPage, scratch, server }) => {
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page } = ada;
  const list = page.getByRole('list', { name: 'Scripts' }).getByRole('listitem');
  writeFiles(join(scratch, 'game'), { ...FILES, 'scripts/rules.test.ts': "import 'darkwind/test';" });
  await ada.drop(join(scratch, 'game'));
  await expect(list).toHaveText([/^numbers.*Used by 1 script$/, /^rules.*Not used$/]);
  await expect(page.getByRole('alert')).toContainText('rules.test.ts: left out');
  await ada.button('Dismiss', page.getByRole('alert')).click();

  await test.step('each prop has a control, with its default and the way back to it', async () => {
    await ada.add('Ladder', 'ladder');
    await ada.choose('Add component', 'Script');
    await expect(ada.field('laps')).toHaveValue('3');
    await ada.type('laps', 5);
    await ada.type('title', '');
    await ada.type('start Y', 2);
    await ada.type('prizes', '[]');
    await ada.field('open').uncheck();
    await ada.type('tint', '00ff00');
    await Picture.of(page, 'atelier-props');
    await ada.button('Reset tint').click();
    await expect(ada.field('tint')).toHaveValue('#ff0000');
    await ada.save(2);
    expect(objectById(await server.draft(), 'ladder').script).toEqual({
      id: 'rules',
      props: { laps: 5, title: '', start: [0, 2, 0], prizes: [], open: false },
    });
  });

  await test.step('a ZIP file replaces one, and the prop that it no longer declares is at fault', async () => {
    writeFiles(scratch, { 'rules.ts': RULES.replace('laps: LAPS', 'rounds: LAPS') });
    execFileSync('cmake', ['-E', 'tar', 'cf', 'new.zip', '--format=zip', 'rules.ts'], { cwd: scratch });
    await ada.choose('Edit', 'Duplicate');
    await ada.drop(join(scratch, 'new.zip'));
    await ada.button('Go to the error').click();
    await expect(ada.field('laps')).toBeFocused();
    await Picture.of(page, 'atelier-wrong-prop');
    await ada.button('Remove “laps” from all 2 objects').click();
    await expect(page.getByRole('alert')).toHaveCount(0);
  });

  await test.step('new ids break neither objects nor imports', async () => {
    for (const [id, next] of Object.entries({ numbers: 'figures', rules: 'laws' })) {
      await ada.openScript(id);
      await ada.type('Id', next);
    }
    await expect(ada.inspector.getByRole('group', { name: 'Used by' })).toHaveText('ladder meadowladder-2 meadow');
    await expect(page.getByRole('status', { name: 'Problems' })).toHaveText('No problems');
    await Picture.of(page, 'atelier-scripts');
    await ada.save(3);
  });

  await test.step('a script that fills the window gives way to the keyboard', async () => {
    const width = async (): Promise<number | undefined> =>
      (await page.getByRole('region', { name: 'Script', exact: true }).boundingBox())?.width;
    await ada.button('Fill the window').click();
    await expect.poll(width).toBe(DESK.context.viewport.width);
    await ada.button('Delete laws').focus();
    await expect.poll(width).toBeLessThan(DESK.context.viewport.width);
  });

  await ada.button('Delete laws').click();
  await expect(ada.dialog).toContainText('It is taken off 2 objects.');
  await ada.button('Delete the script').click();
  await expect(list).toHaveText([/^figures.*Not used$/]);
  await expect(ada.code).toHaveCount(0);
  await ada.button('Undo').click();
  await expect(ada.draft).toHaveText('Saved as revision 3');
});

test('typed text outlasts a switch, an outage, a reload and a colleague', async ({ openPage, scratch, server }) => {
  await applyRules(server, scratch);
  const ada = new Creator(await openPage(ATELIER_PATH, DESK), 'Ada');
  const { page } = ada;
  page.on('dialog', (dialog) => dialog.accept());
  await ada.openScript('rules');

  await test.step('what the server cannot be sent stays, and is merged with a save that came meanwhile', async () => {
    await page.route('**/imports', (route) => route.abort());
    await ada.replaceLine('prompt:', "  prompt: 'Peer',");
    await ada.openScript('scripts/lib/numbers.ts');
    await ada.button('Script rules').dblclick();
    await expect(page.getByRole('alert')).toContainText('What you typed in “rules” is not in the draft yet');
    await applyRules(server, scratch, RULES.replace("'Race'", "'Derby'"));
    await page.reload();
    await expect(ada.code).toContainText('Peer');
    await page.unroute('**/imports');
    await expect(ada.code).toContainText(/Derby.*Peer/);
    await ada.save(4);
  });

  await test.step('a clash of one line shows both', async () => {
    await ada.replaceLine('prompt:', "  prompt: 'Stare',");
    await expect(ada.draft).toHaveText('1 unsaved change');
    // Bo's file takes in that save first.
    await applyRules(server, scratch, RULES.replace("'Race'", "'Derby'").replace('Look', 'Peer'));
    await applyRules(server, scratch, RULES.replace("'Race'", "'Rally'").replace('Look', 'Glance'));
    await ada.button('Review the clash').click();
    await expect(ada.dialog.getByRole('insertion')).toHaveText([/Stare/, /Glance/]);
    await Picture.of(page, 'atelier-script-clash');
    await ada.dialog.getByLabel('Keep mine').check();
    await ada.button('Use these choices').click();
    await expect(ada.code).toContainText(/Rally.*Stare/);
  });

  await test.step('History has the changed lines, and restores them', async () => {
    await page.getByRole('tab', { name: 'History' }).click();
    await page.locator('.stamp', { has: page.getByText('4', { exact: true }) }).click();
    await ada.button('rules script, text').click();
    await expect(ada.dialog.getByRole('deletion')).toHaveText([/^10−.*Look/]);
    await expect(ada.dialog.getByRole('insertion')).toHaveText([/^10\+.*Peer/]);
    await Picture.of(page, 'atelier-script-history');
    await ada.button('Close').click();
    await ada.button('Restore as before: rules').click();
    await expect(ada.code).toContainText(/Derby.*Look/);
  });
});

test('on a phone, a migration that throws is written, rejected and found', async ({ openPage, scratch, server }) => {
  await applyRules(server, scratch);
  const ada = new Creator(await openPage(ATELIER_PATH, { context: PHONE }), 'Ada');
  const { page } = ada;
  await ada.select('race');
  await page.keyboard.press('Control+e');
  await expect(ada.code).toBeFocused();
  await ada.replaceLine('version:', "  version: 2,\n  migrate() { throw new Error('not yet'); },");
  await expect(ada.code).toBeInViewport();
  await Picture.of(page, 'atelier-phone-script');
  for (const key of ['Escape', 'Tab']) await page.keyboard.press(key);
  await expect(ada.code).not.toBeFocused();
  await ada.save(3);
  await ada.button('Apply saved revision').click();
  await expect(ada.card).toContainText(/could not migrate.*scripts\/rules\.ts:7: .*not yet/);
  await ada.button('Go to the line').press('Enter');
  await expect(ada.code.locator('.cm-activeLine')).toContainText('not yet');
  await expect(ada.code.locator('.cm-activeLine')).toBeInViewport();
});
