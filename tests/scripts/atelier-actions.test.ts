// Single commands, in the states where they are easiest to get wrong.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copy, paste } from '../../web/atelier/actions/clipboard.ts';
import { step } from '../../web/atelier/actions/history.ts';
import { rename, reparent } from '../../web/atelier/actions/objects.ts';
import type { Editor } from '../../web/atelier/editor.ts';
import { withAdded, withObjectKeys } from '../../web/atelier/world/edits.ts';
import { COMPONENT_PRESETS, PRESETS, placePreset } from '../../web/atelier/world/presets.ts';
import { findById, type WorldObject } from '../../web/atelier/world/world.ts';
import { STUDIO } from '../browser/support/paths.ts';
import type { BlindView } from './support/blind-view.ts';
import { serveForAtelier } from './support/site.ts';
import { Tab } from './support/tab.ts';

const { authoring } = serveForAtelier(STUDIO);

/** With the last of these selected. */
async function editorWith(...objects: WorldObject[]): Promise<Editor> {
  const { editor } = await new Tab(authoring).open();
  editor.draft.edit('Add', (world) => withAdded(world, 'object', objects, 'floor'));
  editor.selectObjects(objects.slice(-1).map(({ id }) => id));
  await editor.stage.verdict();
  return editor;
}

test('a drag in a view that a fault has left behind overwrites nothing that was typed since', async () => {
  const editor = await editorWith({ id: 'box', ...PRESETS.box });
  const typed = { position: [7, 1, 7], scale: 0 };
  editor.draft.edit('Type', (world) => withObjectKeys(world, 'floor', new Map([['box', typed]])));
  assert.equal((await editor.stage.verdict())?.where, 'box › Scale');
  await (editor.stage.viewport as BlindView).drag(['box'], {
    kind: 'move',
    amount: [1, 0, 0],
    space: 'world',
    snap: 0,
  });
  assert.deepEqual(findById(editor.objects, 'box'), { id: 'box', shape: 'box', ...typed });
});

test('a parent that cannot be one, or that would distort, is refused, and any other leads there and back', async () => {
  const box = { id: 'box', shape: 'box', position: [1, 2, 3], rotation: [0, 45, 0] } satisfies WorldObject;
  const editor = await editorWith(
    { ...COMPONENT_PRESETS.pickup, id: 'orb' },
    { id: 'stretched', position: [5, 0, 0], scale: [20, 1, 1] },
    { id: 'turned', position: [200, 3, 200], rotation: [10, 20, 30], scale: 3 },
    box,
  );
  const { world } = editor;
  await assert.rejects(reparent(editor, ['box'], 'orb'), /“orb” cannot be a parent/);
  await assert.rejects(reparent(editor, ['box'], 'stretched'), /uneven/);
  assert.equal(editor.world, world);
  await reparent(editor, ['box'], 'turned');
  await reparent(editor, ['box'], undefined);
  assert.deepEqual(findById(editor.objects, 'box'), box);
});

test('what was copied is pasted with its model under the name that it has now', async () => {
  const editor = await editorWith({ id: 'tree', model: 'oak', position: [0, 0, 0] });
  editor.draft.edit('Import', (world) => withAdded(world, 'model', [{ id: 'oak', sha256: 'a'.repeat(64) }]));
  await copy(editor);
  rename(editor, 'model', 'oak', 'elm');
  await paste(editor);
  assert.deepEqual([findById(editor.objects, 'tree-2')?.model, editor.world.models?.length], ['elm', 1]);
});

test('undo goes to the place that it changes', async () => {
  const editor = await editorWith();
  editor.draft.edit('Add', (world) => withAdded(world, 'place', [placePreset('cellar', 'flags')]));
  editor.draft.edit('Add', (world) => withAdded(world, 'object', [{ id: 'cask' }], 'cellar'));
  await step(editor, 'undo');
  assert.equal(editor.place.get(), 'cellar');
});

test("a fault is told by the inspector's names, and says what is wanted", async () => {
  const editor = await editorWith({ id: 'mat', position: [0, 0, 0], trigger: { effects: [{ door: '' }] } });
  const fault = await editor.stage.verdict();
  assert.deepEqual([fault?.where, fault?.cause], ['mat › Trigger › Effect 1 › Door', 'no door has been chosen']);
});
