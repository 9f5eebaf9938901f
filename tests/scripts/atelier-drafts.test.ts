// Two creators' drafts, against the real server's merge.

import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import type { Clash } from '../../web/atelier/answers.ts';
import { Draft } from '../../web/atelier/draft/draft.ts';
import { baseOf, papersOf } from '../../web/atelier/draft/papers.ts';
import { NO_STEPS } from '../../web/atelier/draft/undo.ts';
import { objectsOf, withAdded, withObjectKeys, withRemoved } from '../../web/atelier/world/edits.ts';
import type { JsonObject } from '../../web/atelier/world/json.ts';
import { PRESETS, placePreset } from '../../web/atelier/world/presets.ts';
import { findById, placeOf } from '../../web/atelier/world/world.ts';
import { scratchFolder } from './support/scratch.ts';
import { serveForAtelier } from './support/site.ts';
import { gamePath } from './support/worlds.ts';

const { server, authoring, dataDir } = serveForAtelier(gamePath('starter'));

class Creator {
  draft!: Draft;
  /** What it answers to every clash; null cancels. */
  choice: 'mine' | 'theirs' | null = null;
  shown: Clash[] = [];
  /** What it was last told had given way. */
  renamed: string[] = [];

  /** Opened again, it is as after a reload. */
  async open(): Promise<this> {
    const settle = async (clashes: Clash[]) => {
      this.shown = clashes;
      const { choice } = this;
      return choice && Object.fromEntries(clashes.map(({ id }) => [id, choice]));
    };
    const papers = this.draft && papersOf(this.draft.state.get(), 'site');
    const head = await authoring.draft();
    const base = papers ? await baseOf(papers, 'site', head, authoring) : head;
    assert.ok(base);
    this.draft = new Draft(base, papers?.unsaved ?? [], papers?.steps ?? NO_STEPS, authoring, {
      settle,
      tookIn: (_saved, renames) => {
        this.renamed = [...renames.values()];
      },
    });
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
  assert.deepEqual(
    bo.draft.clashes.get().map(({ by }) => by?.revision),
    [saved?.revision],
  );
  assert.equal(await bo.save(), null);
  assert.deepEqual(
    bo.shown.map(({ entity, mine, theirs }) => [entity, mine, theirs]),
    [['c', 3, 2]],
  );
  assert.deepEqual([(await authoring.head()).revision, bo.object('c')?.scale], [saved?.revision, 3]);
  bo.choice = 'mine';
  await bo.save();
  assert.deepEqual([(await new Creator().open()).object('c')?.scale, bo.draft.clashes.get()], [3, []]);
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
  assert.deepEqual(bo.renamed, ['box-2']);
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

test("a deleted object gives way to a namesake too, so that undoing the deletion takes nobody's", async () => {
  const [ada, bo] = await twoCreators();
  bo.add('urn', { scale: 3 }).draft.edit('Delete', (world) =>
    withRemoved(world, [{ kind: 'object', id: 'urn', place: 'meadow' }]),
  );
  await ada.add('urn', { scale: 2 }).save();
  await bo.draft.catchUp('wait');
  assert.deepEqual(bo.renamed, []);
  await bo.draft.step('undo');
  assert.deepEqual([bo.object('urn')?.scale, bo.object('urn-2')?.scale, bo.shown], [2, 3, []]);
});

test('a place keeps its id when an object of the same id gives way to a namesake', async () => {
  const [ada, bo] = await twoCreators();
  await ada.add('shed', { scale: 2 }).save();
  bo.draft.edit('Add', (world) => withAdded(world, 'place', [placePreset('shed', 'shed floor')]));
  await bo.add('shed').save();
  assert.ok(placeOf(bo.draft.world, 'shed') && bo.object('shed-2'));
  await bo.draft.step('undo');
  await bo.draft.step('undo');
  assert.deepEqual([placeOf(bo.draft.world, 'shed'), bo.object('shed')?.scale, bo.shown], [undefined, 2, []]);
});

test("a colleague's deletion of a new object's parent is a clash, which names who deleted it", async () => {
  const [ada, bo] = await twoCreators('shelf');
  ada.draft.edit('Delete', (world) => withRemoved(world, [{ kind: 'object', id: 'shelf', place: 'meadow' }]));
  const deletion = await ada.save();
  await ada.add('later', { scale: 2 }).save();
  assert.equal(await bo.add('jar', { parent: 'shelf' }).save(), null);
  assert.deepEqual(
    bo.shown.map(({ entity, by }) => [entity, by?.revision]),
    [['shelf', deletion?.revision]],
  );
  bo.choice = 'mine';
  await bo.save();
  assert.ok(bo.object('shelf') && bo.object('jar') && bo.object('later'));
});

for (const [saves, reloads] of [
  [2, false],
  [2, true],
  [1, false],
  [0, true],
] as const) {
  test(`a backup is restored under a tab, ${saves} saves follow${reloads ? ', and it reloads' : ''}: nobody's work is lost`, async (t) => {
    const restart = async (meanwhile: () => void): Promise<void> => {
      await server.kill();
      meanwhile();
      await server.start();
    };
    const named = (word: string): string => `${word} ${saves} ${reloads}`;
    const backup = scratchFolder(t);
    await restart(() => cpSync(dataDir, backup, { recursive: true }));
    const ada = await new Creator().open();
    await ada.add(named('lost')).save();
    await ada.add(named('also lost')).save();
    ada.add(named('unsaved'));
    await restart(() => {
      rmSync(dataDir, { recursive: true });
      cpSync(backup, dataDir, { recursive: true });
    });

    const bo = await new Creator().open();
    const theirs = Array.from({ length: saves }, (_, i) => named(`theirs ${i}`));
    for (const id of theirs) await bo.add(id).save();
    if (reloads) await ada.open();
    await ada.save();
    const saved = await new Creator().open();
    assert.deepEqual(
      [...theirs, named('unsaved')].filter((id) => !saved.object(id)),
      [],
    );
    assert.deepEqual([saved.object(named('lost')), ada.shown], [undefined, []]);
  });
}
