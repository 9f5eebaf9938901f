// Scripts in a draft: their paths, their props, and typed text on its way in.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { step } from '../../web/atelier/actions/history.ts';
import type { LoggedLine } from '../../web/atelier/answers.ts';
import type { Editor } from '../../web/atelier/editor.ts';
import { widgetOf } from '../../web/atelier/inspector/layout.ts';
import { propsSchema } from '../../web/atelier/inspector/prop-schemas.ts';
import { readLog } from '../../web/atelier/scripts/read-log.ts';
import { scriptPathsOf } from '../../web/atelier/scripts/script-files.ts';
import { renamed } from '../../web/atelier/world/renaming.ts';
import { restored } from '../../web/atelier/world/restoring.ts';
import { holdersOf, newScript, withoutScript, withScript } from '../../web/atelier/world/scripts.ts';
import type { World } from '../../web/atelier/world/world.ts';
import { nextChange } from '../../web/common/store.ts';
import { STUDIO } from '../browser/support/paths.ts';
import { serveForAtelier } from './support/site.ts';
import { Tab } from './support/tab.ts';

const { authoring, server } = serveForAtelier(STUDIO);

const WORLD: World = {
  id: 'world',
  title: 'World',
  entry: 'yard',
  scripts: [{ id: 'door', sha256: 'old' }],
  places: [{ id: 'yard', objects: [{ id: 'gate', script: { id: 'door' } }] }],
};

const lines = (...numbers: number[]): string => numbers.map((n, i) => `export const n${i} = ${n};\n\n`).join('');

async function textIn({ scripts, world }: Editor): Promise<string> {
  return scripts.text(world.scripts?.[0].sha256 ?? '');
}

async function shownIn({ scripts }: Editor, text: string): Promise<void> {
  while (scripts.open.get()?.text !== text) await nextChange(scripts.open);
}

/** With one script, which is open. */
async function tabWith(text: string): Promise<Tab> {
  const tab = await new Tab(authoring).open();
  const script = { id: 'rules', sha256: await tab.editor.scripts.store(text) };
  tab.editor.draft.edit('Add', (world) => withScript(world, script));
  tab.editor.scripts.show(script);
  await shownIn(tab.editor, text);
  return tab;
}

/** As taking in a colleague's save does. */
async function changeUnder({ scripts, draft }: Editor, text: string): Promise<void> {
  const sha256 = await scripts.store(text);
  draft.edit('Theirs', (world) => withScript(world, { id: 'rules', sha256 }));
}

test('a renamed script keeps its objects and its path, and an old text is restored into it', () => {
  const next = withScript(renamed(WORLD, 'script', 'door', 'hatch'), { id: 'hatch', sha256: 'new' });
  assert.deepEqual(next.scripts, [{ id: 'hatch', sha256: 'new', path: 'scripts/door.ts' }]);
  assert.deepEqual(holdersOf(next, 'hatch'), [{ kind: 'object', id: 'gate', place: 'yard' }]);
  assert.equal(newScript(next, 'door', '').path, 'scripts/door-2.ts');
  assert.deepEqual(renamed(next, 'script', 'hatch', 'door').scripts, [{ id: 'door', sha256: 'new' }]);
  assert.deepEqual(restored(next, WORLD, { kind: 'script', id: 'door' }, false).scripts, [
    { id: 'hatch', sha256: 'old', path: 'scripts/door.ts' },
  ]);
});

test('a deleted script is taken off its objects, and comes back with one that is restored', () => {
  const next = withoutScript(WORLD, 'door');
  assert.deepEqual([next.scripts, next.places[0].objects], [undefined, [{ id: 'gate' }]]);
  assert.deepEqual(restored(next, WORLD, { kind: 'object', id: 'gate', place: 'yard' }, false), WORLD);
});

test('dropped scripts keep their places to each other, and types, tests and tools are left out', () => {
  const pathsOf = (...files: string[]): string[] => [...scriptPathsOf(files).values()];
  assert.deepEqual(pathsOf('a.ts', 'lib/b.js', 'a.test.ts', 'darkwind.d.ts'), ['scripts/a.ts', 'scripts/lib/b.js']);
  assert.deepEqual(pathsOf('game/scripts/a.ts', 'game/lib/b.ts'), ['scripts/a.ts', 'lib/b.ts']);
  assert.deepEqual(pathsOf('game/world.json', 'game/scripts/a.ts', 'game/art/build.ts'), ['scripts/a.ts']);
  assert.deepEqual(pathsOf('kit/tree.glb', 'kit/viewer.js'), []);
});

test('a prop gets the widget of its default, unless what is set would not fit it', () => {
  const usual = { laps: 3, on: true, name: 'x', tint: '#ff0000', at: [0, 1, 0], list: [1], any: null, wrong: 1 };
  const declared = Object.entries(usual).map(([name, value]): [string, string] => [name, JSON.stringify(value)]);
  const { properties = {} } = propsSchema(declared, [{ laps: 0.5, wrong: 'one', stray: 1 }, undefined]);
  assert.deepEqual(
    Object.entries(properties).map(([name, schema]) => `${name} ${widgetOf(schema)}`),
    [
      'stray json',
      'laps number',
      'on switch',
      'name line',
      'tint color',
      'at vector',
      'list json',
      'any json',
      'wrong json',
    ],
  );
});

test('a log goes on without a line lost or doubled, also when its room opens again', async () => {
  let kept: LoggedLine[] = [];
  const write = (...times: number[]): void => {
    for (const time of times) kept.push({ number: kept.length + 1, time } as LoggedLine);
  };
  const room = { log: async (_: string, after: number) => ({ lines: kept.filter(({ number }) => number > after) }) };
  let known: readonly LoggedLine[] = [];
  const read = async (): Promise<number[]> => {
    known = await readLog(room, '', known);
    return known.map(({ time }) => time);
  };
  assert.deepEqual(await read(), []);
  write(1, 2);
  assert.deepEqual(await read(), [1, 2]);
  write(2);
  assert.deepEqual(await read(), [1, 2, 2]);
  kept = [];
  assert.deepEqual(await read(), [1, 2, 2]);
  write(7, 8, 9, 10);
  assert.deepEqual(await read(), [1, 2, 2, 7, 8, 9, 10]);
});

test('what is typed during an upload follows it, and all of it is one step to undo', async () => {
  const { editor } = await tabWith(lines(1));
  editor.scripts.type(lines(2));
  const first = editor.scripts.handIn();
  await new Promise(setImmediate);
  editor.scripts.type('');
  await first;
  assert.deepEqual([await textIn(editor), editor.scripts.open.get()?.text], [lines(2), '']);
  await step(editor, 'undo');
  await shownIn(editor, lines(1));
  await step(editor, 'redo');
  await shownIn(editor, '');
});

test('a change under the typing is merged with it, and one of the same line waits for a choice', async () => {
  const tab = await tabWith(lines(1, 1));
  const { editor } = tab;
  editor.scripts.type(lines(2, 1));
  await changeUnder(editor, lines(1, 3));
  assert.equal(await editor.scripts.handIn(), undefined);
  await shownIn(editor, lines(2, 3));

  editor.scripts.type(lines(4, 3));
  await changeUnder(editor, lines(5, 3));
  assert.equal((await editor.scripts.handIn())?.trouble?.kind, 'clash');
  assert.deepEqual([tab.asked, editor.scripts.open.get()?.text], [[], lines(4, 3)]);
  assert.equal(await editor.scripts.handIn('ask'), undefined);
  assert.deepEqual([tab.asked.length, await textIn(editor)], [1, lines(4, 3)]);
});

test('typed text follows a rename, and brings back a script that was deleted under it', async () => {
  const { editor } = await tabWith(lines(1));
  editor.scripts.type(lines(2));
  editor.draft.edit('Theirs', (world) => renamed(world, 'script', 'rules', 'laws'));
  await editor.scripts.handIn();
  assert.deepEqual([editor.world.scripts?.map(({ id }) => id), await textIn(editor)], [['laws'], lines(2)]);
  editor.scripts.type(lines(3));
  editor.draft.edit('Theirs', (world) => withoutScript(world, 'laws'));
  await editor.scripts.handIn();
  assert.equal(await textIn(editor), lines(3));
});

test('text that is too long, or cannot be sent, stays until it can be taken', async () => {
  const { editor } = await tabWith(lines(1));
  editor.scripts.type('/'.repeat(200_000));
  assert.match((await editor.scripts.handIn())?.trouble?.cause ?? '', /limited to 128 KiB/);
  await server.kill();
  editor.scripts.type(lines(2));
  assert.equal((await editor.scripts.handIn())?.trouble?.kind, 'unsent');
  await server.start();
  await shownIn(editor, lines(2));
  while (editor.hasTypedText) await nextChange(editor.scripts.typed);
  assert.equal(await textIn(editor), lines(2));
});
