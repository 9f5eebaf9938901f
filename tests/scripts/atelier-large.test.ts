import assert from 'node:assert/strict';
import { test } from 'node:test';
import { abridged, byObjectId, touchedBetween } from '../../web/atelier/world/abridging.ts';
import { applyChanges, changesBetween } from '../../web/atelier/world/changes.ts';
import { withAdded, withObjectKeys, withRemoved } from '../../web/atelier/world/edits.ts';
import { outline, search, withDescendants } from '../../web/atelier/world/hierarchy.ts';
import { indexOf, type World, type WorldObject } from '../../web/atelier/world/world.ts';
import { seeded } from './support/seeded.ts';

function worldOf(objects: WorldObject[]): World {
  return { format: 1, id: 'town', title: 'Town', release: '1', entry: 'town', places: [{ id: 'town', objects }] };
}

const town = worldOf(Array.from({ length: 2500 }, (_, index) => ({ id: `o${index}`, position: [index, 0, 0] })));

test('long lists that branch from one another each find their own ids, and their changes lead there', () => {
  const pick = seeded(4);
  const lists = [town.places[0].objects];
  const fresh = ['a', 'b', 'c', 'd'];
  for (let turn = 0; turn < 300; turn++) {
    const from = pick(lists.slice(-6));
    const at = pick([0, 1, 1200, from.length - 2, from.length - 1]);
    const added = [pick(fresh)].filter((id) => !from.some((each) => each.id === id)).map((id) => ({ id }));
    const list = pick([
      () => [...from, ...added],
      () => [...from, ...added],
      () => from.slice(0, -1),
      () => from.toSpliced(at, 1),
      () => from.toSpliced(at, 0, ...added),
      () => from.with(at, { ...from[at], position: [turn, 1, 1] }),
    ])();
    lists.push(list);
    for (const each of [list, pick(lists), from]) {
      for (const id of [...fresh, 'o0', 'o1201', 'o2499', 'o2498'])
        assert.equal(
          indexOf(each, id) ?? -1,
          each.findIndex((object) => object.id === id),
          `${id} in turn ${turn}`,
        );
    }
    const [before, after] = [worldOf(from), worldOf(list)];
    const changes = changesBetween(before, after);
    assert.ok(changes.length <= 1);
    assert.deepEqual(
      applyChanges(before, changes)
        .places[0].objects.map(({ id }) => id)
        .join(),
      list.map(({ id }) => id).join(),
    );
  }
});

test('an edit touches its objects and their parents, unless it changes what any object may use', () => {
  const moved = withObjectKeys(town, 'town', new Map([['o7', { parent: 'o9' }]]));
  assert.deepEqual(touchedBetween(town, withRemoved(moved, [{ kind: 'object', id: 'o3', place: 'town' }])), [
    'o3',
    'o7',
    'o9',
  ]);
  const withOak = withAdded(town, 'model', [{ id: 'oak', sha256: 'a'.repeat(64) }]);
  assert.deepEqual(touchedBetween(town, withOak), []);
  assert.equal(touchedBetween(withOak, { ...withOak, models: [{ id: 'oak', sha256: 'b'.repeat(64) }] }), null);
  assert.equal(touchedBetween(withOak, town), null);
});

test("a fault in an abridged draft is found by its object's id", () => {
  const part = abridged(town, [['town', ['o5', 'o6']]], ['o2000']);
  assert.deepEqual(
    part.places[0].objects.map(({ id }) => id),
    ['o5', 'o6', 'o2000'],
  );
  assert.deepEqual(byObjectId(part, ['places', 0, 'objects', 2, 'scale']), ['places', 0, 'objects', 'o2000', 'scale']);
  assert.deepEqual(byObjectId(part, ['places', 0, 'spawn']), ['places', 0, 'spawn']);
});

test('the outline, a search and descendants follow each edit of a long list', () => {
  const pick = seeded(9);
  const idsOf = (objects) => objects.map(({ id }) => id).join();
  let list = town.places[0].objects;
  for (let turn = 0; turn < 120; turn++) {
    const [at, other] = [0, 1].map(() => pick([1, 2, 700, 1900, list.length - 1]));
    const change = pick([{ parent: 'o0' }, { parent: undefined }, { model: 'Barn' }, { model: 'hut' }, { light: {} }]);
    list = pick([
      () => list.with(at, { ...list[at], ...change }),
      () => list.with(at, { ...list[at], ...change }).toSpliced(other, 1),
      () => list.toSpliced(at, 0, { id: `new${turn}`, ...change }),
    ])();
    const found = (query) => idsOf(search(list, query).objects);
    assert.equal(idsOf(outline(list, new Set()).objects), idsOf(list.filter(({ parent }) => !parent)));
    assert.equal(idsOf(withDescendants(list, ['o0'])), idsOf(list.filter(({ id, parent }) => (parent ?? id) === 'o0')));
    assert.equal(found('bar'), idsOf(list.filter(({ model }) => model === 'Barn')));
    assert.equal(found('light hut'), idsOf(list.filter(({ model, light }) => light && model === 'hut')));
  }
});
