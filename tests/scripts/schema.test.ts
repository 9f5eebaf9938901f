// docs/world.schema.json against the engine's validator.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { test } from 'node:test';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { MathUtils } from 'three';
import {
  changed,
  GAMES,
  isObject,
  type Json,
  listProperties,
  type Path,
  ROOT,
  readGame,
  resolve,
  SCHEMA,
  type Spot,
  walk,
} from './worlds.ts';

const RANDOM_MUTATIONS = 600;

/** Rules that relate one value to another, which a schema cannot state. */
const RELATIONS = [
  /: unknown (file|script|model|image|sound|heightmap|prefab|layer|clip|node|material|attachment)/,
  /: unknown (place|object in|flag|item|door|platform|template|cue|state|bone)/,
  /not a humanoid|of an earlier one|over the default graph|needs the world to have|"model" or "shared"|"name" or "sound"/,
  /clip[^ ]*: expected a number from 0 to/,
  /is used twice|inside itself|cannot be a parent|cannot be inside a platform|its groups|their limits add up/,
  /a (place|world) holds at most|has no mesh left/,
  /script\.props/,
  /overrides: unknown key|particles alive at once|at least 1 m wide and deep/,
  /must be below the spawn|"near" must be less than "far"|points nowhere/,
];

const ajv = new Ajv2020({
  keywords: ['kind', 'ref', 'unit', 'role', 'preset', 'sentence', 'words', 'built-in', 'bone'].map(
    (word) => `x-${word}`,
  ),
  strictTypes: false,
});
const fitsSchema = ajv.compile(SCHEMA);
const zoo = readGame('engine-zoo');
const spots = [...walk(zoo)];
const distinctSpots = [...new Map(spots.toReversed().map((spot) => [spot.declaration, spot])).values()];

type Edit = readonly [Path, Json | undefined];

function verdictsOn(worlds: Json[], game = 'engine-zoo'): string[] {
  const cwd = `${ROOT}games/${game}`;
  const assets = globSync('{models,scripts,images,sounds,heightmaps}/*', { cwd });
  const input = worlds.map((world) => `${JSON.stringify(world)}\n`).join('');
  const output = execFileSync(`${ROOT}build/bin/world_verdicts`, assets, { cwd, input, maxBuffer: 1 << 26 });
  const verdicts = output.toString().trimEnd().split('\n');
  assert.equal(verdicts.length, worlds.length);
  return verdicts;
}

/** The two must agree on the zoo after each edit, and between them the edits must show both outcomes. */
function assertAgreement(edits: Edit[]): void {
  const worlds = edits.map((edit) => changed(zoo, ...edit));
  const verdicts = verdictsOn(worlds);
  const disagreements = verdicts.flatMap((verdict, index) => {
    const fits = fitsSchema(worlds[index]);
    if (verdict === 'valid' ? fits : !fits || RELATIONS.some((rule) => rule.test(verdict))) return [];
    return [`${JSON.stringify(edits[index]).slice(0, 200)}: the validator alone says: ${verdict}`];
  });
  assert.deepEqual(disagreements, []);
  const valid = verdicts.filter((verdict) => verdict === 'valid').length;
  assert.ok(valid > edits.length / 20 && valid < edits.length * 0.9, `${valid} of ${edits.length} are valid`);
}

/** Values on both sides of each bound. */
function edgesOf({ schema, value }: Spot): Json[] {
  const { minimum, maximum, maxLength, maxItems } = schema;
  const edges: Json[] = [...(schema.enum ?? [])];
  if (minimum !== undefined) edges.push(minimum, minimum - 0.001, minimum + 0.5);
  if (maximum !== undefined) edges.push(maximum, maximum + 0.001);
  if (maxLength !== undefined) edges.push('', 'two\nlines', 'x'.repeat(maxLength), 'x'.repeat(maxLength + 1));
  if (Array.isArray(value) && maxItems !== undefined && maxItems <= 256) {
    edges.push(...[0, 1, maxItems, maxItems + 1].map((length) => Array(length).fill(value[0])));
  }
  return edges;
}

test('the file is what the declarations give; `./dw build schema` writes it', () => {
  assert.equal(
    JSON.stringify(SCHEMA),
    JSON.stringify(JSON.parse(execFileSync(`${ROOT}build/bin/print_schema`, { encoding: 'utf8' }))),
  );
});

test('both accept both games, and the smallest world', () => {
  const places = [{ id: 'p', objects: [{ id: 'o', position: [0, 0, 0] }] }];
  const smallest = { format: 1, id: 'w', title: '', release: '1', entry: 'p', places };
  for (const game of GAMES) {
    const worlds = [readGame(game), smallest];
    for (const world of worlds) assert.ok(fitsSchema(world), `${game}: ${ajv.errorsText(fitsSchema.errors)}`);
    assert.deepEqual(verdictsOn(worlds, game), ['valid', 'valid']);
  }
});

test('every property has a title, a description and bounds, and its default fits them', () => {
  for (const [declaration, path] of listProperties()) {
    const property = resolve(declaration);
    assert.ok(property.title && property.description, path);
    if (property.type === 'number') assert.ok('minimum' in property && 'maximum' in property, path);
    if (property.default !== undefined) {
      assert.ok(ajv.validate({ $defs: SCHEMA.$defs, ...declaration }, property.default), path);
    }
  }
});

test('both know the same keys, everywhere', () => {
  const owners = distinctSpots.filter(({ schema }) => schema.properties);
  const verdicts = verdictsOn(owners.map(({ path }) => changed(zoo, [...path, 'no such key'], 0)));
  for (const [index, { path, schema }] of owners.entries()) {
    const expected = verdicts[index]?.split('unknown key "no such key"; expected ')[1]?.match(/(?<=")[$\w]+(?=")/g);
    assert.deepEqual(expected?.toSorted(), Object.keys(schema.properties ?? {}).toSorted(), path.join('.'));
  }
});

test('both need the same keys, and set the same bounds', () => {
  const inner = distinctSpots.filter(({ path }) => path.length > 0);
  assertAgreement(inner.flatMap((spot) => [undefined, ...edgesOf(spot)].map((value): Edit => [spot.path, value])));
});

test('both judge seeded mutations alike', () => {
  MathUtils.seededRandom(1);
  const pick = <Value>(values: readonly Value[]): Value =>
    values[Math.floor(MathUtils.seededRandom() * values.length)] as Value;
  const oddities: Json[] = [null, true, 0, -1, 0.00001, 1e9, '', 'text', '#12345', [], [1, 2], [1, 0, 1], {}];
  const inner = distinctSpots.filter(({ path }) => path.length > 0);
  const owners = spots.filter(({ value, schema }) => isObject(value) && schema.properties);
  /** Gives an object a key that it may have, with a value from elsewhere, which tries the keys in combination. */
  const graft = (): Edit => {
    const { path, schema } = pick(owners);
    const key = pick(Object.keys(schema.properties ?? {}));
    return [[...path, key], pick(spots.filter((spot) => spot.path.at(-1) === key))?.value];
  };
  const spoil = (): Edit => [pick(inner).path, pick(oddities)];
  assertAgreement(Array.from({ length: RANDOM_MUTATIONS }, () => pick([graft, spoil])()));
});
