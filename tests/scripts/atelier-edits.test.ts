import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Arrival } from '../../web/atelier/answers.ts';
import { MAX_CHANGES, MAX_STEPS, NO_STEPS, recorded } from '../../web/atelier/draft/undo.ts';
import { matchAssets, usersOf, withAssets } from '../../web/atelier/world/assets.ts';
import { handAmong, madeCarried } from '../../web/atelier/world/carrying.ts';
import { applyChanges, type Change, changesBetween, reversed } from '../../web/atelier/world/changes.ts';
import { copiesOf, objectsOf, withAdded, withObjectKeys, withRemoved } from '../../web/atelier/world/edits.ts';
import { outline, search } from '../../web/atelier/world/hierarchy.ts';
import { reusing, valueAt } from '../../web/atelier/world/json.ts';
import {
  COMPONENT_PRESETS,
  PRESETS,
  placePreset,
  portalPreset,
  TEMPLATE_PRESET,
} from '../../web/atelier/world/presets.ts';
import { candidates, type Namespace } from '../../web/atelier/world/references.ts';
import { renamed } from '../../web/atelier/world/renaming.ts';
import { restored } from '../../web/atelier/world/restoring.ts';
import { asPlace, entityAt, entityIds, type World, type WorldObject } from '../../web/atelier/world/world.ts';
import { type Pick, seeded } from './support/seeded.ts';
import { check, readGame } from './support/worlds.ts';

const zoo = readGame('engine-zoo');
const starter = readGame('starter');

function randomEdit(world: World, pick: Pick, fresh: string): World {
  const { id: place, objects } = pick(world.places);
  const id = pick(objects)?.id ?? '';
  return pick([
    () => withAdded(world, 'object', [{ id: fresh, ...PRESETS.box }], place),
    () => withAdded(world, 'template', [{ id: fresh, ...TEMPLATE_PRESET }], place),
    () => withAdded(world, 'place', [placePreset(fresh, `${fresh} ground`)]),
    () => withRemoved(world, [{ kind: 'object', id, place }]),
    () => (world.places.length > 1 ? withRemoved(world, [{ kind: 'place', id: place }]) : world),
    () => withObjectKeys(world, place, new Map([[id, { rotation: [0, fresh.length, 0], shape: undefined }]])),
    () => renamed(world, 'entity', id, fresh),
    () => renamed(world, 'place', place, fresh),
    () => withAdded(world, 'object', [{ id: fresh, ...PRESETS.box }], asPlace('shelter')),
    () => withAdded(world, 'image', [{ id: fresh }]),
    () => ({ ...world, title: fresh }),
  ])();
}

test('the changes between two worlds lead from either one to the other', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const pick = seeded(seed);
    let world = zoo;
    for (let i = 0; i < 15; i++) {
      const next = randomEdit(world, pick, `new ${i}`);
      const changes = structuredClone(changesBetween(world, next));
      assert.deepEqual(applyChanges(world, changes), next, `seed ${seed}, edit ${i}`);
      assert.deepEqual(applyChanges(next, reversed(changes)), world, `seed ${seed}, edit ${i}, undone`);
      world = next;
    }
    assert.deepEqual(applyChanges(zoo, changesBetween(zoo, world)), world, `seed ${seed}, at once`);
  }
});

test('a change finds its object in another place, and never leaves two of it', () => {
  const compass = { kind: 'object', id: 'compass', place: 'concourse' } as const;
  const without = withRemoved(zoo, [compass]);
  const moved = withAdded(without, 'object', [{ id: 'compass' }], 'observatory');
  assert.deepEqual(applyChanges(moved, changesBetween(without, zoo)), zoo);
});

test('a change holds only the entity that changed, and the rest of the world is shared', () => {
  const next = withObjectKeys(zoo, 'concourse', new Map([['compass', { visible: false }]]));
  assert.deepEqual(
    changesBetween(zoo, next).map(({ id }) => id),
    ['compass'],
  );
  assert.equal(reusing(zoo, structuredClone(next)).places[1], zoo.places[1]);
});

test('restoring one object leaves the others, and restoring a place brings back what it held', () => {
  const [compass, scanner] = ['compass', 'scanner'].map((id) => ({ kind: 'object', id, place: 'concourse' }) as const);
  const observatory = { kind: 'place', id: 'observatory' } as const;
  const bare = withRemoved(withRemoved(zoo, [compass, scanner]), [observatory]);
  const withCompass = restored(bare, zoo, compass, false);
  assert.deepEqual(entityAt(withCompass, compass), entityAt(zoo, compass));
  assert.equal(entityAt(withCompass, scanner), undefined);
  assert.deepEqual(entityAt(restored(bare, zoo, observatory, false), observatory), entityAt(zoo, observatory));
});

test('an object is restored with what it holds, and with whatever it needs', () => {
  const family = [
    { id: 'shelf', position: [9, 0, 9] },
    { id: 'jar', parent: 'shelf' },
    { id: 'lid', parent: 'jar' },
    { id: 'cup', parent: 'shelf' },
  ] satisfies WorldObject[];
  const full = withAdded(starter, 'object', family, 'meadow');
  const back = (id: string): string[] =>
    changesBetween(starter, restored(starter, full, { kind: 'object', id, place: 'meadow' }, false)).map(
      (change) => change.id,
    );
  assert.deepEqual(back('shelf'), ['shelf', 'jar', 'lid', 'cup']);
  assert.deepEqual(back('jar'), ['shelf', 'jar', 'lid']);

  const bare = { ...zoo, flags: undefined, items: undefined, places: [placePreset('concourse', 'bare floor')] };
  const referring = objectsOf(zoo, 'concourse').filter(
    (object) => object.interactions ?? object.trigger ?? object.portal,
  );
  assert.ok(referring.length > 3);
  for (const { id } of referring) check(restored(bare, zoo, { kind: 'object', id, place: 'concourse' }, false));
});

test('the undo list is bounded by steps and by changes, and keeps its newest step', () => {
  const stepOf = (label: string, size: number) => ({
    label,
    changes: Array<Change>(size).fill({ kind: 'world', id: '', index: 0 }),
  });
  let lists = NO_STEPS;
  for (let i = 0; i < MAX_STEPS + 5; i++) lists = recorded(lists, stepOf(`${i}`, 1));
  assert.deepEqual([lists.undo.length, lists.undo[0].label], [MAX_STEPS, '5']);
  assert.equal(recorded(lists, stepOf('large', MAX_CHANGES - 3)).undo.length, 4);
  assert.deepEqual(
    recorded(lists, stepOf('huge', MAX_CHANGES + 1)).undo.map(({ label }) => label),
    ['huge'],
  );
});

test('after every id in the zoo is renamed, the engine still finds every reference', () => {
  const namespaces: Namespace[] = ['place', 'model', 'flag', 'attachment'];
  const ids = [
    ...[...entityIds(zoo)].map((id) => ['entity', id] as const),
    ...namespaces.flatMap((namespace) => candidates(zoo, namespace, '').map((id) => [namespace, id] as const)),
  ];
  const world = ids.reduce((next, [namespace, id]) => renamed(next, namespace, id, `${namespace} ${id}`), zoo);
  assert.equal(world.entry, 'place concourse');
  assert.ok([...entityIds(world)].every((id) => id.startsWith('entity ')));
  check(world);
});

test('renaming leaves alone text and other kinds of id that read the same, and refuses an id that is taken', () => {
  const effects = [{ door: 'gate' }, { flag: 'gate' }, { say: 'gate' }];
  const objects = [
    { ...COMPONENT_PRESETS.door, id: 'gate' },
    { id: 'lever', position: [0, 0, 0], interactions: [{ id: 'gate', prompt: 'gate', effects }] },
  ];
  const world = withAdded({ ...starter, flags: ['gate'] }, 'object', objects, 'meadow');
  assert.deepEqual(objectsOf(renamed(world, 'entity', 'gate', 'hatch'), 'meadow').at(-1)?.interactions, [
    { id: 'gate', prompt: 'gate', effects: [{ door: 'hatch' }, { flag: 'gate' }, { say: 'gate' }] },
  ]);
  assert.throws(() => renamed(world, 'entity', 'gate', 'lever'), /already called “lever”/);
});

test('copies refer to each other, and to the originals of what was not copied', () => {
  const trigger = { effects: [{ door: 'gate' }, { door: 'far' }] };
  const objects: WorldObject[] = [
    { id: 'gate', door: {} },
    { id: 'mat', parent: 'gate', trigger },
  ];
  assert.deepEqual(copiesOf(withAdded(starter, 'object', objects, 'meadow'), objects), [
    { id: 'gate-2', door: {} },
    { id: 'mat-2', parent: 'gate-2', trigger: { effects: [{ door: 'gate-2' }, { door: 'far' }] } },
  ]);
});

test('the outline shows every object of a broken draft, and searches by role', () => {
  const objects = [
    { id: 'a', parent: 'b' },
    { id: 'b', parent: 'a' },
    { id: 'lost', parent: 'gone' },
    { id: 'gate', parent: 'a', door: {} },
  ];
  const tree = outline(objects, new Set(['a']));
  const rows = tree.objects.map(tree.rowOf).map(({ object, depth }) => `${object.id} ${depth}`);
  assert.deepEqual(rows, ['a 0', 'gate 1', 'b 0', 'lost 0']);
  assert.deepEqual(
    search(objects, ' Door ').objects.map(({ id }) => id),
    ['gate'],
  );
});

test('the engine accepts every ready-made thing, and things that were made to be carried', () => {
  const presets = Object.entries({ ...PRESETS, ...COMPONENT_PRESETS, portal: portalPreset(starter, 'meadow') });
  let world = withAdded(
    starter,
    'object',
    presets.map(([id, preset]) => ({ ...preset, id })),
    'meadow',
  );
  world = withAdded(world, 'template', [{ id: 'template', ...TEMPLATE_PRESET }], 'meadow');
  world = withAdded(world, 'place', [placePreset('cellar', 'floor')]);
  for (const id of ['torch', 'box', 'pickup']) world = madeCarried(world, 'meadow', id, ['head', 'hand_right']);
  assert.equal(valueAt(world, ['traveler', 'attachments', 2, 'node']), 'hand_right');
  check(world);
});

test('a right hand is found in rigs of different makers', () => {
  assert.equal(handAmong(['hand.l', 'hand.r', 'handslot.l', 'handslot.r']), 'handslot.r');
  assert.equal(
    handAmong(['mixamorig:LeftHand', 'mixamorig:RightHandThumb1', 'mixamorig:RightHand']),
    'mixamorig:RightHand',
  );
  assert.equal(handAmong(['torso', 'arm-left', 'arm-right']), 'arm-right');
});

test('a file that comes again replaces its own model, whatever that is called by now', () => {
  const long = 'a_kit_whose_names_all_begin_alike_';
  const files = ['oak/scene.glb', 'pine/scene.glb', `${long}1.glb`, `${long}2.gltf.glb`];
  const drop = (world: World, version: string, names: string[], known: { file: string; sha256: string }[]): World => {
    const namesakesOf = (file: string) =>
      known.filter((each) => each.file.split('/').at(-1) === file.split('/').at(-1));
    const arrivals = names.map((file) => ({ file, sha256: `${version} ${file}`, namesakes: namesakesOf(file) }));
    return withAssets(world, matchAssets('model', world.models ?? [], arrivals as Arrival[]));
  };
  const first = drop({ ...starter, models: [] }, 'old', files, []);
  assert.deepEqual(
    first.models?.map(({ id }) => id),
    ['scene', 'scene-2', `${long}1`, `${long}2`],
  );

  const known = files.map((file) => ({ file, sha256: `old ${file}` }));
  const second = drop(renamed(first, 'model', 'scene', 'oak'), 'new', files.toReversed(), known);
  assert.deepEqual(
    second.models?.map(({ id, sha256 }) => [id, sha256]),
    ['oak', 'scene-2', `${long}1`, `${long}2`].map((id, i) => [id, `new ${files[i]}`]),
  );
});

test("a model's users include the traveler's attachments", () => {
  const attachments = [{ id: 'hat', parts: [{ model: 'felt' }] }];
  assert.deepEqual(usersOf({ ...starter, traveler: { model: 'rig', attachments } }, 'felt'), {
    objects: [],
    templates: [],
    attachments: ['hat'],
  });
});
