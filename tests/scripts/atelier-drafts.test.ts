// Two creators' drafts, against the real server's merge.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, mock, test } from 'node:test';
import type { Clash } from '../../web/atelier/answers.ts';
import { Authoring } from '../../web/atelier/authoring.ts';
import { Draft } from '../../web/atelier/draft/draft.ts';
import { renamedAddress } from '../../web/atelier/draft/namesakes.ts';
import { NO_STEPS } from '../../web/atelier/draft/undo.ts';
import { objectsOf, withAdded, withObjectKeys, withRemoved } from '../../web/atelier/world/edits.ts';
import type { JsonObject } from '../../web/atelier/world/json.ts';
import { PRESETS, placePreset } from '../../web/atelier/world/presets.ts';
import { findById, placeOf } from '../../web/atelier/world/world.ts';
import { siteUrl } from '../../web/common/site.ts';
import { EDITOR_KEY, Server } from '../browser/support/server.ts';
import { gamePath } from './support/worlds.ts';

const folder = mkdtempSync(join(tmpdir(), 'darkwind-drafts-'));
const server = new Server(join(folder, 'data'), ['--world', gamePath('starter')]);
const authoring = new Authoring(EDITOR_KEY, () => assert.fail('the key was refused'));

before(async () => {
  await server.start();
  // A page finds the site by where its scripts came from.
  const realFetch = fetch;
  mock.method(globalThis, 'fetch', (url: string, init: RequestInit) =>
    realFetch(url.replace(siteUrl('/'), `${server.url}/`), init),
  );
});

after(async () => {
  await server.kill();
  rmSync(folder, { recursive: true });
});

class Creator {
  draft!: Draft;
  /** What it answers to every clash; null cancels. */
  choice: 'mine' | 'theirs' | null = null;
  shown: Clash[] = [];

  async open(): Promise<this> {
    const settle = async (clashes: Clash[]) => {
      this.shown = clashes;
      const { choice } = this;
      return choice && Object.fromEntries(clashes.map(({ id }) => [id, choice]));
    };
    this.draft = new Draft(await authoring.draft(), [], NO_STEPS, authoring, { settle, tookIn: () => {} });
    return this;
  }

  add(id: string, keys: JsonObject = {}, place = 'meadow'): this {
    this.draft.edit('Add', (world) => withAdded(world, 'object', [{ id, ...PRESETS.box, ...keys }], place));
    return this;
  }

  set(id: string, keys: JsonObject, gesture?: unknown): this {
    this.draft.edit('Set', (world) => withObjectKeys(world, 'meadow', new Map([[id, keys]])), gesture);
    return this;
  }

  object(id: string) {
    return findById(objectsOf(this.draft.world, 'meadow'), id);
  }

  save() {
    return this.draft.save({ author: 'A creator', note: '' });
  }
}

/** Both start from a save that has these boxes. */
async function twoCreators(...boxes: string[]): Promise<[Creator, Creator]> {
  const first = await new Creator().open();
  for (const id of boxes) first.add(id);
  await first.save();
  return [first, await new Creator().open()];
}

test('a stale save merges edits to different objects and keys, without asking', async () => {
  const [ada, bo] = await twoCreators('a', 'b');
  await ada.set('a', { scale: 2 }).save();
  await bo.set('a', { visible: false }).set('b', { scale: 3 }).save();
  await ada.draft.catchUp('wait');
  assert.deepEqual([ada.object('a')?.scale, ada.object('a')?.visible, ada.object('b')?.scale], [2, false, 3]);
  assert.deepEqual([bo.shown, ada.draft.state.get().unsaved], [[], []]);
});

test('a clash shows both values, and saves nothing until one is chosen', async () => {
  const [ada, bo] = await twoCreators('c');
  const saved = await ada.set('c', { scale: 2 }).save();
  assert.equal(await bo.set('c', { scale: 3 }).draft.catchUp('wait'), false);
  assert.equal(bo.draft.clashing.get()?.revision, saved?.revision);
  assert.equal(await bo.save(), null);
  assert.deepEqual(
    bo.shown.map(({ entity, mine, theirs }) => [entity, mine, theirs]),
    [['c', 3, 2]],
  );
  assert.deepEqual([(await authoring.head()).revision, bo.object('c')?.scale], [saved?.revision, 3]);
  bo.choice = 'mine';
  await bo.save();
  assert.deepEqual([(await new Creator().open()).object('c')?.scale, bo.draft.clashing.get()], [3, null]);
});

test("undo keeps another's later edit of the same object, and redo asks before it would overwrite one", async () => {
  const [ada, bo] = await twoCreators('d');
  await ada.set('d', { scale: 2 }).save();
  await bo.set('d', { visible: false }).save();
  await ada.draft.catchUp('wait');
  await ada.draft.step('undo');
  assert.deepEqual([ada.object('d')?.scale, ada.object('d')?.visible, ada.shown], [undefined, false, []]);

  await ada.save();
  await bo.draft.catchUp('wait');
  await bo.set('d', { scale: 5 }).save();
  await ada.draft.catchUp('wait');
  await ada.draft.step('redo');
  assert.deepEqual([ada.object('d')?.scale, ada.shown[0]?.mine, ada.shown[0]?.theirs], [5, 2, 5]);
  ada.choice = 'mine';
  await ada.draft.step('redo');
  assert.equal(ada.object('d')?.scale, 2);
  await ada.draft.step('undo');
  assert.equal(ada.object('d')?.scale, 5);
});

test('undoing a new place asks before it takes what someone else has built there', async () => {
  const [ada, bo] = await twoCreators();
  ada.draft.edit('Add', (world) => withAdded(world, 'place', [placePreset('cellar', 'floor')]));
  await ada.save();
  await bo.draft.catchUp('wait');
  await bo.add('barrel', {}, 'cellar').save();
  await ada.draft.catchUp('wait');
  await ada.draft.step('undo');
  assert.notDeepEqual(ada.shown, []);
  assert.equal(placeOf(ada.draft.world, 'cellar')?.objects.length, 2);

  bo.draft.edit('Delete', (world) => withRemoved(world, [{ kind: 'place', id: 'cellar' }]));
  await ada.add('cask', {}, 'cellar').draft.step('undo');
  await bo.save();
  await ada.draft.catchUp('wait');
  await assert.rejects(ada.draft.step('redo'), /the place “cellar” is gone/);
});

test('two objects that were added under one id are both kept, and each creator undoes their own', async () => {
  const [ada, bo] = await twoCreators();
  await ada.add('box', { scale: 2 }).save();
  await bo.add('box', { scale: 3 }).add('lid', { parent: 'box' }).save();
  assert.deepEqual([bo.object('box')?.scale, bo.object('box-2')?.scale, bo.object('lid')?.parent], [2, 3, 'box-2']);
  await bo.draft.step('undo');
  await bo.draft.step('undo');
  assert.deepEqual([bo.object('box')?.scale, bo.object('box-2'), bo.shown], [2, undefined, []]);
});

test('an edit that is made during a save stays unsaved, and one gesture is one step', async () => {
  const [ada] = await twoCreators('e');
  const saving = ada.set('e', { scale: 2 }).save();
  await Promise.resolve();
  const drag = {};
  ada.set('e', { scale: 3 }, drag).set('e', { scale: 4 }, drag);
  await saving;
  assert.deepEqual(
    ada.draft.state.get().unsaved.map(({ before, after }) => [before?.scale, after?.scale]),
    [[2, 4]],
  );
  await ada.draft.step('undo');
  assert.deepEqual(ada.draft.state.get().unsaved, []);
});

test('a model keeps its id when an object of the same id gives way to a namesake', () => {
  const renames = new Map([['wall', 'wall-2']]);
  assert.equal(renamedAddress({ kind: 'object', id: 'wall' }, renames).id, 'wall-2');
  assert.equal(renamedAddress({ kind: 'model', id: 'wall' }, renames).id, 'wall');
});
