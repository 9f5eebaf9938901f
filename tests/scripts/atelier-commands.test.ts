// The editor's commands in seeded sequences, with the real engine as validator and the real server's merge.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { addEntity, addObject } from '../../web/atelier/actions/adding.ts';
import { canPaste, copy, cut, paste } from '../../web/atelier/actions/clipboard.ts';
import { restoreEntity, step } from '../../web/atelier/actions/history.ts';
import { duplicate, group, remove, rename, reparent, ungroup } from '../../web/atelier/actions/objects.ts';
import type { Editor } from '../../web/atelier/editor.ts';
import { type Binding, bindEntities, bindKey } from '../../web/atelier/inspector/binding.ts';
import { readNumber } from '../../web/atelier/inspector/numbers.ts';
import { COMPONENT_PRESETS, PRESETS } from '../../web/atelier/world/presets.ts';
import { entityIds, idMaker, type World, type WorldObject } from '../../web/atelier/world/world.ts';
import { ApiError } from '../../web/common/api.ts';
import type { BlindView } from './support/blind-view.ts';
import { type Pick, seeded } from './support/seeded.ts';
import { serveForAtelier } from './support/site.ts';
import { Tab } from './support/tab.ts';
import { gamePath } from './support/worlds.ts';

const SEEDS = Number(process.env.DW_SEEDS ?? 60);
const MOVES = 40;
const PLACEMENT = ['parent', 'position', 'rotation', 'scale'];

const { authoring } = serveForAtelier(gamePath('starter'));

const box = (id: string, keys: Partial<WorldObject> = {}): WorldObject => ({ ...PRESETS.box, ...keys, id });
const START: World = {
  format: 1,
  id: 'sequences',
  title: 'Sequences',
  release: '1',
  entry: 'court',
  places: [
    {
      id: 'court',
      objects: [
        box('floor', { position: [0, -0.5, 0], scale: [60, 1, 60] }),
        box('tower', { position: [9, 2, 9], rotation: [0, 30, 0], scale: 2 }),
        box('storey', { parent: 'tower', position: [0, 1, 0], rotation: [10, 0, 0] }),
        box('vane', { parent: 'storey', scale: [0.1, 1, 0.1] }),
        { id: 'stretched', position: [-9, 0, 9], scale: [3, 1, 1] },
        box('slab', { parent: 'stretched' }),
        { ...COMPONENT_PRESETS.door, id: 'gate', position: [5, 1, -8] },
        { id: 'mat', position: [5, 1, -10], trigger: { size: [2, 2, 2], effects: [{ door: 'gate' }] } },
        { id: 'stairs', position: [-9, 1, -9], portal: { place: 'loft' } },
      ],
    },
    {
      id: 'loft',
      objects: [box('boards', { position: [0, -0.5, 0], scale: [20, 1, 20] }), box('trunk', { position: [4, 0.5, 4] })],
    },
  ],
};

/** Every value by its entity and key. It shares nothing with the editor's own idea of a change. */
function keysOf({ places, items = [], ...own }: World): Map<string, unknown> {
  const entities = [
    { ...own, id: '' },
    ...items,
    ...places.flatMap(({ objects, templates = [], ...place }) => [
      place,
      ...[...objects, ...templates].map((each) => ({ ...each, in: place.id })),
    ]),
  ];
  return new Map(entities.flatMap((each) => Object.entries(each).map(([key, value]) => [`${each.id}/${key}`, value])));
}

function changedKeys(before: World, after: World): [id: string, key: string][] {
  const [old, next] = [keysOf(before), keysOf(after)];
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((name) => !isDeepStrictEqual(old.get(name), next.get(name)))
    .map((name) => name.split('/') as [string, string]);
}

const objectsIn = (world: World): WorldObject[] => world.places.flatMap(({ objects }) => objects);

/** Saves values that no command below sets, and that differ each time, so that each can be followed to the end. */
class Colleague {
  /** The document, had nobody else touched it. */
  readonly alone = structuredClone(START);
  readonly marks: { id: string; intensity: number; added: boolean }[] = [];

  async save(pick: Pick): Promise<void> {
    const head = await authoring.draft();
    const light = { intensity: 1001 + this.marks.length };
    const original = pick(objectsIn(head.document).filter(({ id }) => objectsIn(START).some((each) => each.id === id)));
    const added = !original || pick([true, false]);
    const id = added ? idMaker([...entityIds(head.document), ...entityIds(this.alone)])('box') : original.id;
    for (const world of [head.document, this.alone]) {
      if (added) world.places[0].objects.push(box(id, { position: [20, 0.5, this.marks.length], light }));
      else Object.assign(objectsIn(world).find((each) => each.id === id) ?? {}, { light });
    }
    await authoring.save(head, head.document, { author: 'A colleague', note: '' });
    this.marks.push({ id, added, ...light });
  }
}

interface Turn {
  editor: Editor;
  pick: Pick;
  /** The selection, and the world before the command. */
  ids: string[];
  world: World;
  fresh: string;
  firstRevision: number;
}

/** Whether the command may change this key of this entity. */
type Names = (id: string, key: string) => boolean;

const isNew =
  ({ world }: Turn): Names =>
  (id) =>
    !keysOf(world).has(`${id}/id`);
const among =
  (ids: string[], keys?: string[]): Names =>
  (id, key) =>
    ids.includes(id) && (keys?.includes(key) ?? true);
const either =
  (...all: Names[]): Names =>
  (id, key) =>
    all.some((names) => names(id, key));
const childrenOf = (world: World, ids: string[]): string[] =>
  objectsIn(world).flatMap(({ id, parent }) => (parent && ids.includes(parent) ? id : []));
const familyOf = (world: World, ids: string[]): string[] => {
  const family = new Set(ids);
  for (const id of family) for (const child of childrenOf(world, [id])) family.add(child);
  return [...family];
};

function field({ editor }: Turn, ...path: string[]): Binding {
  return path.reduce(bindKey, bindEntities(editor, editor.selection.get()));
}

async function drag({ editor, ids, pick }: Turn, kind: 'move' | 'rotate' | 'scale', amount: [number, number, number]) {
  await (editor.stage.viewport as BlindView).drag(ids, { kind, amount, space: pick(['world', 'local']), snap: 0 });
}

/** Each command, and the keys that it names. A command that throws must change none. */
const EDITS: Record<string, [run: (turn: Turn) => unknown, names: (turn: Turn) => Names]> = {
  'type a position': [
    (turn) => {
      const x = readNumber(turn.pick(['2m', '−4', '30 cm', '1,5', '12', '1,000', '1.2.3', 'abc', '1e9']), 'm');
      field(turn, 'position').update((old) => [x ?? 0, ...((old as number[] | undefined) ?? [0, 0, 0]).slice(1)]);
    },
    ({ ids }) => among(ids, ['position']),
  ],
  'type a scale': [
    (turn) => field(turn, 'scale').update(() => readNumber(turn.pick(['2', '50%', '', '0', '3s']), '×')),
    ({ ids }) => among(ids, ['scale']),
  ],
  'type a colour': [
    (turn) => field(turn, 'material', 'color').update(() => turn.pick(['#112233', '#abcdef', undefined, '#no'])),
    ({ ids }) => among(ids, ['material']),
  ],
  'drag to move': [(turn) => drag(turn, 'move', [1.5, 0, 0.5]), ({ ids }) => among(ids, ['position'])],
  'drag to turn': [(turn) => drag(turn, 'rotate', [0, 45, 0]), ({ ids }) => among(ids, ['position', 'rotation'])],
  'drag to scale': [(turn) => drag(turn, 'scale', [1.5, 1, 1]), ({ ids }) => among(ids, ['position', 'scale'])],
  add: [
    ({ editor, pick }) => addObject(editor, 'box', pick([PRESETS.box, COMPONENT_PRESETS.door, PRESETS.group])),
    isNew,
  ],
  'add another kind': [({ editor, pick }) => addEntity(editor, pick(['place', 'template', 'item'])), isNew],
  duplicate: [({ editor }) => duplicate(editor), isNew],
  'copy and paste': [({ editor }) => copy(editor).then(() => paste(editor)), isNew],
  paste: [({ editor }) => canPaste(editor) && paste(editor), isNew],
  cut: [({ editor }) => cut(editor), ({ world, ids }) => among(familyOf(world, ids))],
  delete: [({ editor }) => remove(editor), ({ world, ids }) => among(familyOf(world, ids))],
  group: [({ editor }) => group(editor), (turn) => either(isNew(turn), among(turn.ids, PLACEMENT))],
  ungroup: [
    ({ editor }) => ungroup(editor),
    ({ world, ids }) => either(among(ids), among(childrenOf(world, ids), PLACEMENT)),
  ],
  reparent: [
    ({ editor, ids, pick }) =>
      reparent(editor, ids, pick([undefined, 'nothing', ...editor.objects.map(({ id }) => id)])),
    ({ ids }) => among(ids, PLACEMENT),
  ],
  restore: [
    ({ editor, firstRevision }) => restoreEntity(editor, editor.selection.get()[0], firstRevision),
    (turn) => either(isNew(turn), among(turn.ids.slice(0, 1))),
  ],
};

/** A rename may change whatever held the old id, and only to the new one. */
function renameSomething({ editor, ids, pick, world, fresh }: Turn): void {
  const [namespace, from] = pick([['entity', ids[0]] as const, ['place', editor.place.get()] as const]);
  const taken = namespace === 'place' ? world.places[0].id : editor.objects[0].id;
  const wrong = pick([undefined, undefined, '', '\u200b', taken]);
  if (wrong !== undefined && wrong !== from) {
    assert.throws(() => rename(editor, namespace, from, wrong), /needs a name|already called/);
    assert.equal(editor.world, world);
    return;
  }
  rename(editor, namespace, from, fresh);
  assert.ok(!keysOf(editor.world).has(`${from}/id`));
  assert.deepEqual(JSON.parse(JSON.stringify(editor.world).replaceAll(`"${fresh}"`, `"${from}"`)), world);
}

async function edit(name: string, turn: Turn): Promise<void> {
  const [run, names] = EDITS[name];
  const { editor, world } = turn;
  try {
    await run(turn);
  } catch (error) {
    // A refusal is a plain Error, in a creator's words.
    if ((error as Error).constructor !== Error) throw error;
    assert.equal(editor.world, world, `“${error}” came with a change`);
  }
  const isNamed = names(turn);
  assert.deepEqual(
    changedKeys(world, editor.world).filter(([id, key]) => !isNamed(id, key)),
    [],
  );
}

async function save({ editor }: Tab): Promise<void> {
  const before = await authoring.head();
  try {
    await editor.draft.save({ author: 'A creator', note: '' });
    assert.deepEqual(changedKeys(editor.world, editor.draft.state.get().base.document), []);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    assert.ok(await editor.stage.verdict(), `the server alone says “${error.message}”`);
    assert.deepEqual(await authoring.head(), before);
  }
}

async function reload(tab: Tab): Promise<void> {
  const { world } = tab.editor;
  await tab.open();
  assert.deepEqual(changedKeys(world, tab.editor.world), []);
}

/** Counts the moves that changed the draft, and the colleague's values that had to last. */
async function play(seed: number, hasColleague: boolean, counts: Map<string, number>, moves: string[]): Promise<void> {
  const pick = seeded(seed);
  const count = (name: string): unknown => counts.set(name, (counts.get(name) ?? 0) + 1);
  const { revision: firstRevision } = await authoring.save(await authoring.head(), START, {
    author: 'A test',
    note: '',
  });
  const [tab, colleague] = [await new Tab(authoring).open(), new Colleague()];
  tab.choose = () => pick(['mine', 'theirs']);
  const others: Record<string, (turn: Turn) => unknown> = {
    rename: renameSomething,
    undo: ({ editor }) => step(editor, 'undo'),
    redo: ({ editor }) => step(editor, 'undo').then(() => step(editor, 'redo')),
    save: () => save(tab),
    reload: () => reload(tab),
    ...(hasColleague && {
      colleague: () => colleague.save(pick),
      'take in': ({ editor }) => editor.draft.catchUp('wait'),
    }),
  };

  for (let i = 0; i < MOVES; i++) {
    const { editor } = tab;
    // Work goes on for a while under a fault, but not for ever.
    const mends = (await editor.stage.verdict()) && pick([true, false]);
    const name = mends ? 'undo' : pick(Object.keys(pick([EDITS, others])));
    const place = pick(editor.world.places.filter(({ objects }) => objects.length > 0));
    if (!place) break;
    const ids = [...new Set([pick(place.objects).id, pick(place.objects).id])].slice(0, pick([1, 1, 2]));
    editor.select(ids.map((id) => ({ kind: 'object', id, place: place.id })));
    const turn = { editor, pick, ids, world: editor.world, fresh: `name ${i}`, firstRevision };
    moves.push(`${name} (${ids})`);
    await (name in EDITS ? edit(name, turn) : others[name](turn));
    if (editor.world !== turn.world) count(name);
  }

  moves.push('undo all');
  tab.choose = () => 'mine';
  const { draft } = tab.editor;
  await draft.catchUp('ask');
  while (draft.state.get().steps.undo.length > 0) await step(tab.editor, 'undo');
  if (!hasColleague) return assert.deepEqual(draft.world, START);

  // Only a clash that showed it may cost the colleague a value.
  const shown = JSON.stringify(tab.asked);
  const contested = colleague.marks.filter(({ intensity }) => shown.includes(`"intensity":${intensity}`));
  const excused: Names = (id, key) => contested.some((mark) => mark.id === id && (mark.added || key === 'light'));
  assert.deepEqual(
    changedKeys(colleague.alone, draft.world).filter(([id, key]) => !excused(id, key)),
    [],
  );
  for (const mark of colleague.marks) count(contested.includes(mark) ? 'contested' : 'kept');
}

for (const hasColleague of [false, true]) {
  test(`any commands ${hasColleague ? "among a colleague's saves" : 'of one creator'} change only what they name, and can all be undone`, async (t) => {
    const counts = new Map<string, number>();
    for (let seed = 1; seed <= SEEDS; seed++) {
      const moves: string[] = [];
      await play(seed, hasColleague, counts, moves).catch((cause) => {
        throw new Error(`Seed ${seed}: ${moves.join(', ')}`, { cause });
      });
    }
    t.diagnostic(JSON.stringify(Object.fromEntries(counts)));
    const expected = [...Object.keys(EDITS), 'rename', 'undo', ...(hasColleague ? ['take in', 'contested'] : [])];
    assert.deepEqual(
      expected.filter((name) => !counts.has(name)),
      [],
      'these never took effect',
    );
    if (hasColleague) assert.ok(Number(counts.get('kept')) > 3 * Number(counts.get('contested')));
  });
}
