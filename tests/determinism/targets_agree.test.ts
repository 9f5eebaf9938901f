import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

const native = (seed) => JSON.parse(execFileSync('build/bin/scripted_run', [seed], { encoding: 'utf8' }));
const WASM = ['--require', './tests/determinism/sandbox.cjs', 'build/wasm/tests/scripted_run.cjs'];
const wasm = (seed) => JSON.parse(execFileSync(process.execPath, [...WASM, seed], { encoding: 'utf8' }));

test('10,000 ticks of 8 travelers hash alike natively and in wasm', () => {
  const run = native('1');
  assert.equal(run.ticks, 10_000);
  assert.equal(run.travelers, 8);
  assert.ok(run.riding > 500 && run.airborne > 500, `the script must ride and jump: ${JSON.stringify(run)}`);
  assert.ok(run.rolling > 500, `it must have root motion: ${JSON.stringify(run)}`);
  assert.ok(run.blocked > 0 && run.events > 50, `the script must tell a story: ${JSON.stringify(run)}`);
  assert.ok(run.logged > 100 && run.failed > 5, `its sandbox must run, and run out: ${JSON.stringify(run)}`);
  assert.deepEqual(wasm('1'), run);
});

test('other inputs give another hash, on which the targets agree again', () => {
  const run = native('2');
  assert.notEqual(run.hash, native('1').hash);
  assert.deepEqual(wasm('2'), run);
});
