import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copiesOf, objectsOf } from '../../web/atelier/world/edits.ts';
import { patchBetween, patched, valueAt } from '../../web/atelier/world/json.ts';
import { packed, unpacked } from '../../web/atelier/world/packing.ts';
import { expanded, listedFor } from '../../web/atelier/world/prefabs.ts';
import { candidates, referencesIn } from '../../web/atelier/world/references.ts';
import { renamed } from '../../web/atelier/world/renaming.ts';
import { withLayerRenamed } from '../../web/atelier/world/sculpting.ts';
import { asPlace, findById, type World, type WorldObject } from '../../web/atelier/world/world.ts';
import { check } from './support/worlds.ts';

const opener = (id: string, door: string, more = {}): WorldObject => ({
  id,
  interactions: [{ id: 'pull', prompt: 'Pull', effects: [{ door }] }],
  ...more,
});
const doorOf = (objects: readonly WorldObject[] | undefined, id: string) =>
  valueAt(findById(objects, id), ['interactions', 0, 'effects', 0, 'door']);
const inYard = (world: World): WorldObject[] => objectsOf(world, 'yard');

/** The yard has a door "leaf" of its own, and a pen, which has a gate, which has another. */
const farm: World = {
  format: 1,
  id: 'farm',
  title: 'Farm',
  release: '1',
  entry: 'yard',
  prefabs: [
    {
      id: 'gate',
      objects: [{ id: 'leaf', shape: 'box', door: {} }, opener('knob', 'leaf'), { id: 'cap', parent: 'knob' }],
    },
    {
      id: 'pen',
      objects: [
        { id: 'way', prefab: 'gate', overrides: { leaf: { scale: 2, door: { seconds: 3 } } } },
        opener('latch', 'way/leaf'),
      ],
    },
  ],
  places: [
    {
      id: 'yard',
      objects: [
        { id: 'leaf', shape: 'box', door: {} },
        {
          id: 'sty',
          prefab: 'pen',
          overrides: { 'way/leaf': { scale: null, door: { open: true } }, 'way/knob': null },
        },
        opener('remote', 'sty/way/leaf'),
        opener('near', 'leaf'),
      ],
    },
  ],
};

test("renaming a prefab's object follows it into every override and copy, and leaves its namesake", () => {
  const next = renamed(farm, 'entity', 'leaf', 'panel', asPlace('gate'));
  check(next);
  assert.deepEqual(
    [doorOf(next.prefabs?.[0]?.objects, 'knob'), doorOf(next.prefabs?.[1]?.objects, 'latch')],
    ['panel', 'way/panel'],
  );
  assert.deepEqual([doorOf(inYard(next), 'remote'), doorOf(inYard(next), 'near')], ['sty/way/panel', 'leaf']);
  assert.deepEqual(Object.keys(findById(inYard(next), 'sty')?.overrides ?? {}), ['way/panel', 'way/knob']);
  assert.deepEqual(renamed(next, 'entity', 'panel', 'leaf', asPlace('gate')), farm);
  assert.throws(() => renamed(farm, 'entity', 'leaf', 'knob', asPlace('gate')), /already called/);
});

test("renaming a place's object leaves a prefab's namesake, and a copy takes its members with it", () => {
  assert.equal(renamed(farm, 'entity', 'leaf', 'hatch', 'yard').prefabs, farm.prefabs);
  assert.equal(doorOf(inYard(renamed(farm, 'entity', 'sty', 'fold', 'yard')), 'remote'), 'fold/way/leaf');
  assert.equal(
    doorOf(renamed(farm, 'entity', 'way', 'exit', asPlace('pen')).prefabs?.[1]?.objects, 'latch'),
    'exit/leaf',
  );
  assert.equal(doorOf(copiesOf(farm, inYard(farm), 'yard'), 'remote-2'), 'sty-2/way/leaf');
  check(renamed(farm, 'prefab', 'gate', 'stile'));
});

test('unpacking leaves every object as the engine had it', () => {
  const looks = (world: World) =>
    expanded(world, inYard(world)).map(({ id, parent, scale, door }) => ({ id, parent, scale, door }));
  const once = unpacked(farm, 'yard', ['sty']);
  const twice = unpacked(once, 'yard', ['sty/way']);
  for (const world of [once, twice]) {
    check(world);
    assert.deepEqual(looks(world), looks(farm));
  }
  assert.deepEqual(findById(inYard(twice), 'sty/way/leaf')?.door, { seconds: 3, open: true });
  assert.equal(findById(inYard(twice), 'sty/way/cap'), undefined);
  assert.equal(doorOf(inYard(twice), 'sty/latch'), 'sty/way/leaf');
});

test('a group that becomes a prefab is still named from outside', () => {
  const objects = [
    { id: 'shed' },
    { id: 'flap', parent: 'shed', shape: 'box', door: {} },
    opener('in', 'flap', { parent: 'flap' }),
    opener('out', 'flap'),
  ];
  const next = packed({ ...farm, places: [{ id: 'yard', objects }] }, 'yard', 'shed', 'hut');
  check(next);
  assert.deepEqual(inYard(next), [{ id: 'shed', prefab: 'hut' }, opener('out', 'shed/flap')]);
  assert.equal(doorOf(findById(next.prefabs, 'hut')?.objects, 'in'), 'flap');
});

test('pickers offer the members of copies, and no prefab that would hold itself', () => {
  assert.deepEqual(candidates(farm, 'door', 'yard'), ['sty/way/leaf', 'leaf']);
  assert.deepEqual(
    ['yard', asPlace('pen'), asPlace('gate')].map((place) => candidates(farm, 'prefab', place)),
    [['gate', 'pen'], ['gate'], []],
  );
  assert.equal(listedFor(inYard(farm), 'sty/way/leaf')?.id, 'sty');
});

test('an override holds only what differs', () => {
  const [from, to] = [
    { a: 1, b: { c: [1], d: 2 }, e: 3 },
    { a: 1, b: { c: [2], d: 2 }, f: {} },
  ];
  assert.deepEqual(patchBetween(from, to), { b: { c: [2] }, e: null, f: {} });
  assert.deepEqual(patched(from, patchBetween(from, to)), to);
  assert.equal(patchBetween(from, structuredClone(from)), undefined);
});

test("a terrain's paint and plants follow a layer that is renamed", () => {
  const terrain = (id: string) => ({
    layers: [{ id: 'mud' }, { id }],
    plants: [{ layer: id }],
    strokes: [{ layer: 'mud' }, { layer: id }],
  });
  assert.deepEqual(withLayerRenamed(terrain('moss'), 1, 'fern'), terrain('fern'));
  assert.throws(() => withLayerRenamed(terrain('moss'), 1, 'mud'), /already called/);
});

test("an override that names the prefab's own object keeps it when a namesake is renamed or copied", () => {
  const opens = (door: string) => ({ interactions: opener('', door).interactions });
  const objects: WorldObject[] = [
    { id: 'leaf', shape: 'box', door: {} },
    { id: 'hatch', shape: 'box', door: {} },
    { id: 'way', prefab: 'gate', overrides: { knob: opens('leaf'), cap: opens('hatch') } },
  ];
  const world: World = { ...farm, places: [{ id: 'yard', objects }] };
  const doors = (list: readonly WorldObject[], id: string) =>
    ['knob', 'cap'].map((member) =>
      valueAt(findById(list, id), ['overrides', member, 'interactions', 0, 'effects', 0, 'door']),
    );
  check(world);
  assert.deepEqual(doors(inYard(renamed(world, 'entity', 'leaf', 'flap', 'yard')), 'way'), ['leaf', 'hatch']);
  assert.deepEqual(doors(inYard(renamed(world, 'entity', 'hatch', 'flap', 'yard')), 'way'), ['leaf', 'flap']);
  assert.deepEqual(doors(copiesOf(world, objects, 'yard'), 'way-2'), ['leaf', 'hatch-2']);
  assert.deepEqual(referencesIn(world, 'object', objects[2] as WorldObject), [
    ['prefab', 'gate'],
    ['entity', 'hatch'],
  ]);
});
