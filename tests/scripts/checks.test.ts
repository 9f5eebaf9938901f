// The checks themselves: that they find what they are for, and that none of the tests is left out.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { testsNear } from '../../scripts/touched.ts';
import { scratchFolder } from './support/scratch.ts';

const run = (program, ...words) => execFileSync(program, words, { encoding: 'utf8' });
const runs = JSON.parse(run('ctest', '--test-dir', 'build/native', '--show-only=json-v1')).tests;
const labels = new Set(runs.flatMap(({ properties }) => properties.find(({ name }) => name === 'LABELS').value));

test('every test file is in a run', () => {
  for (const file of globSync('tests/**/*_test.cpp')) assert.ok(labels.has(file.split('/')[1]), file);
  for (const file of globSync('tests/**/*.test.ts')) assert.ok(labels.has(file.slice(6, -8)), file);
  const config = 'tests/browser/playwright.config.ts';
  const projects = [...readFileSync(config, 'utf8').matchAll(/testDir: '(.+?)'/g)].map(([, folder]) => folder);
  for (const file of globSync('tests/**/*.spec.ts')) assert.ok(projects.includes(file.split('/')[2]), file);
});

test('a change is led to tests that exist, and near ones', () => {
  const files = run('git', 'ls-files').trim().split('\n').filter(existsSync);
  for (const name of testsNear(files)) {
    const inBrowser = name.startsWith('browser') && ['', '.spec.ts'].some((end) => existsSync(`tests/${name}${end}`));
    assert.ok(inBrowser || labels.has(name), name);
  }
  assert.ok(testsNear(['engine/room/room.h']).includes('room'));
  assert.deepEqual(testsNear(['server/storage/sql/sql.cpp', 'tests/storage/x_test.cpp', 'README.md']), ['storage']);
  assert.deepEqual(testsNear(['tests/browser/player/chat.spec.ts']), ['browser/player/chat']);
});

test('each of the checks of clang-tidy finds its fault, in a header too, with the plugin that skips libraries', (t) => {
  const folder = join(scratchFolder(t), 'engine');
  mkdirSync(folder);
  const padding = `inline void long_one() {${'\n'.repeat(90)}return;}`;
  writeFileSync(join(folder, 'faults.h'), readFileSync('tests/scripts/tidy-faults.txt', 'utf8') + padding);
  writeFileSync(join(folder, 'faults.cpp'), '#include "faults.h"\n');
  const compiler = [join(process.env.DW_ENVIRONMENT, 'bin/clang++'), '-std=c++23', '-w'];
  writeFileSync(
    join(folder, 'compile_commands.json'),
    JSON.stringify([{ directory: folder, file: 'faults.cpp', arguments: [...compiler, join(folder, 'faults.cpp')] }]),
  );
  const flags = ['--config-file=.clang-tidy', '--load=build/native/libtidy_scope.so'];
  const { stdout, stderr } = spawnSync('clang-tidy', [...flags, join(folder, 'faults.cpp')], { encoding: 'utf8' });
  const checks = run('clang-tidy', '--list-checks').match(/(?<=^ +)\S+/gm);
  assert.deepEqual(
    checks.filter((check) => !stdout.includes(`[${check},`)),
    [],
    stdout + stderr,
  );
  // Without the plugin, it finds thousands in the standard library.
  assert.ok(Number(/Suppressed (\d+)/.exec(stderr)?.[1] ?? 0) < 100, stderr);
});

test('Biome refuses an import cycle, even of types alone', (t) => {
  const folder = scratchFolder(t);
  const { linter } = JSON.parse(readFileSync('biome.json', 'utf8'));
  writeFileSync(join(folder, 'biome.json'), JSON.stringify({ linter }));
  writeFileSync(join(folder, 'a.ts'), "import type { B } from './b.ts';\nexport type A = B[];\n");
  writeFileSync(join(folder, 'b.ts'), "import type { A } from './a.ts';\nexport type B = A[];\n");
  const { status, stderr } = spawnSync('biome', ['lint'], { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 1);
  assert.match(stderr, /noImportCycles/);
});
