// Which sources the two hashes in the program cover, by the build's own account.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { test } from 'node:test';

const ninja = (...words) => execFileSync('ninja', ['-C', 'build/native', '-t', ...words], { encoding: 'utf8' });
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const sourcesOf = (output) =>
  /-DSOURCES=([^"]+)/
    .exec(ninja('commands', '-s', output))[1]
    .split(';')
    .map((file) => relative('.', file));

test('the build id is of every source of the room and the client', () => {
  const sources = sourcesOf('engine/protocol/build_id.cpp');
  assert.deepEqual(
    globSync('engine/**/*.{cpp,h,fbs}').filter((file) => !sources.includes(file)),
    [],
  );
  const id = sha256(sources.map((file) => sha256(readFileSync(file))).join('')).slice(0, 16);
  assert.match(execFileSync('build/bin/darkwind', ['--version'], { encoding: 'utf8' }), new RegExp(`build ${id}`));
  assert.ok(ninja('query', 'engine/protocol/build_id.cpp').includes(resolve('engine/room/room.cpp')));
});

test("the importer's id is of its own sources, and of none of the room, the client or the routes", () => {
  const sources = sourcesOf('server/authoring/importer_id.cpp');
  const included = (file) => [...readFileSync(file, 'utf8').matchAll(/#include "(.+)"/g)].map(([, name]) => name);
  for (const file of globSync('server/import/*.{cpp,h}')) {
    assert.ok(sources.includes(file), file);
    for (const name of included(file))
      assert.ok(
        sources.some((source) => source.endsWith(`/${name}`)),
        name,
      );
  }
  assert.deepEqual(
    sources.filter((file) => /\/(room|client|http|hosting|cli)\//.test(file)),
    [],
  );
});
