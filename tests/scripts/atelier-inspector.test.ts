import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blankOf, layoutOf, piecesOf, widgetOf } from '../../web/atelier/inspector/layout.ts';
import { readNumber } from '../../web/atelier/inspector/numbers.ts';
import { withAdded } from '../../web/atelier/world/edits.ts';
import type { JsonObject } from '../../web/atelier/world/json.ts';
import { candidates } from '../../web/atelier/world/references.ts';
import {
  ENTITY_SCHEMAS,
  type Reference,
  type Schema,
  tagOf,
  variantsOf,
  WORLD_SCHEMA,
  withKey,
} from '../../web/atelier/world/schema.ts';
import { check, readGame } from './support/worlds.ts';

const zoo = readGame('engine-zoo');
const around = { owner: 'thing', candidates: (reference: Reference) => candidates(zoo, reference, 'concourse') };

function* nodesOf(schema: Schema, path: string): Generator<[string, Schema]> {
  yield [path, schema];
  for (const [key, part] of Object.entries(schema.properties ?? {})) yield* nodesOf(part, `${path}.${key}`);
  for (const variant of variantsOf(schema)) yield* nodesOf(variant, `${path}(${tagOf(variant)})`);
  if (schema.items && widgetOf(schema) !== 'vector') yield* nodesOf(schema.items, `${path}[]`);
}

const NODES = [...nodesOf(WORLD_SCHEMA, 'world')];

const keysFor = (schema: Schema, value: JsonObject): string[] => Object.values(layoutOf(schema, [value])).flat();

test('every part of the format has a widget and a title', () => {
  assert.ok(NODES.some(([path]) => path === 'world.places[].objects[].trigger.emptied[](say).conditions[](door).is'));
  for (const [path, schema] of NODES) {
    assert.ok(widgetOf(schema), `${path} has no widget`);
    assert.ok(schema.title || path.endsWith('[]'), `${path} has no title`);
  }
});

test('every key is shown or offered, at once or after one other has been set', () => {
  for (const [path, schema] of NODES.filter(([, { properties }]) => properties)) {
    const properties = schema.properties ?? {};
    const first = keysFor(schema, {});
    const next = first.flatMap((key) =>
      keysFor(schema, withKey(schema, {}, key, blankOf(properties[key], key, around))),
    );
    assert.deepEqual(new Set([...first, ...next]), new Set(Object.keys(properties)), path);
  }
});

test('every condition and effect has a sentence, of its own keys', () => {
  for (const [path, schema] of NODES) {
    for (const variant of variantsOf(schema)) {
      const keys = piecesOf(variant).filter((_, i) => i % 2 === 1);
      const choice = variant.properties?.to ?? variant.properties?.is;
      assert.ok(
        keys.includes(tagOf(variant)) && keys.every((key) => variant.properties?.[key]),
        `${path}: ${variant['x-sentence']}`,
      );
      assert.equal(
        variant['x-words']?.length,
        choice && (choice.enum?.length ?? 2),
        `${path}: ${variant['x-sentence']}`,
      );
    }
  }
});

test('the engine accepts every component, condition and effect just as it is added', () => {
  const schema = ENTITY_SCHEMAS.object;
  const properties = schema.properties ?? {};
  const box = { position: [0, 50, 0], shape: 'box', collision: 'box' };
  const objects = layoutOf(schema, [box]).offered.map((key) => ({
    ...withKey(schema, box, key, blankOf(properties[key], key, around)),
    id: `new ${key}`,
  }));
  const everyKind = (list: string) =>
    variantsOf(properties.trigger.properties?.[list].items ?? {}).map((variant) => blankOf(variant, list, around));
  const trigger = { conditions: everyKind('conditions'), effects: everyKind('effects') };
  assert.ok(objects.length > 10 && trigger.effects.length > 5);
  check(withAdded(zoo, 'object', [...objects, { id: 'all', position: [0, 50, 0], trigger }], 'concourse'));
});

test('setting a key drops what it displaces, and a second role is not offered', () => {
  const schema = ENTITY_SCHEMAS.object;
  assert.deepEqual(withKey(schema, { shape: 'box', material: {}, light: {} }, 'model', 'tree'), {
    light: {},
    model: 'tree',
  });
  const { offered } = layoutOf(schema, [{ prop: { name: 'crate' } }]);
  assert.deepEqual(
    ['light', 'door', 'dialogue'].filter((key) => offered.includes(key)),
    ['light'],
  );
});

test('a typed number is taken if it has one meaning', () => {
  const taken: [string, string | undefined, number | undefined][] = [
    ['2m', 'm', 2],
    ['30 cm', 'm', 0.3],
    ['3s', 's', 3],
    ['250ms', 's', 0.25],
    ['90°', '°', 90],
    ['50%', '×', 0.5],
    ['−4', 'm', -4],
    ['–4', 'm', -4],
    ['+.5', 'm', 0.5],
    ['-0', 'm', 0],
    ['1e3', 'm', 1000],
    ['１２', 'm', 12],
    ['1,5', 'm', 1.5],
    ['0,125', 'm', 0.125],
    ['1.000', 'm', 1],
    ['1,000.5', 'm', 1000.5],
    ['1.000,5', 'm', 1000.5],
    ['1\u202f000', 'm', 1000],
    ['1,000,000', undefined, 1e6],
    [' 7\u200b ', undefined, 7],
    [' ', 'm', undefined],
  ];
  assert.deepEqual(
    taken.map(([text, unit]) => [text, unit, readNumber(text, unit)]),
    taken,
  );
});

test('any other text is refused, with the reason', () => {
  assert.throws(() => readNumber('1,000', 'm'), /“1,000” could be 1000 or 1.000/);
  assert.throws(() => readNumber('3s', 'm'), /“3s” is not a number in m/);
  assert.throws(() => readNumber('2m'), /“2m” is not a plain number/);
  for (const text of [
    '1.2.3',
    'abc',
    '-',
    '.',
    '1 2',
    '1-2',
    '0x10',
    '1e999',
    'Infinity',
    '2²',
    '½',
    '2 constructor',
  ]) {
    assert.throws(() => readNumber(text, 'm'), /is not a number/, text);
  }
});
