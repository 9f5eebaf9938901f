// Follows docs/scripting-tutorial.md, with the code that the page itself holds.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { runProgram } from '../browser/support/server.ts';
import { scratchFolder } from './support/scratch.ts';
import { ROOT } from './worlds.ts';

const PAGE = readFileSync(`${ROOT}docs/scripting-tutorial.md`, 'utf8');

function blocks(language: string): string[] {
  return [...PAGE.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms'))].map(([, code = '']) => code);
}

function replaceIn(file: string, before: string, after: string): void {
  const parts = readFileSync(file, 'utf8').split(before);
  assert.equal(parts.length, 2, `${file} should hold this once: ${before}`);
  writeFileSync(file, parts.join(after));
}

function linesMarked(mark: string, diff: string): string {
  const lines = diff.split('\n').filter((line) => line.startsWith(mark));
  return lines.map((line) => line.slice(1)).join('\n');
}

async function darkwind(...words: string[]): Promise<string> {
  const { code, stdout, stderr } = await runProgram(words);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' }, stdout + stderr);
  return stdout;
}

test("the tutorial's game is valid at each step, and passes its own test at the end", async (t) => {
  const folder = join(scratchFolder(t), 'coins');
  const world = join(folder, 'world.json');
  await darkwind('new', folder);

  for (const code of blocks('ts')) {
    const [, path] = code.match(/^\/\/ (\S+)\n/) ?? assert.fail(`this does not name its file: ${code}`);
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, code);
  }
  const [scripts, objects] = blocks('json');
  replaceIn(world, '"models"', `${scripts}"models"`);
  replaceIn(world, '"objects": [', `"objects": [${objects}`);
  assert.equal(JSON.parse(await darkwind('check', world, '--json')).objects, 4);

  for (const diff of blocks('diff')) {
    replaceIn(join(folder, 'scripts/shop.ts'), linesMarked('-', diff), linesMarked('+', diff));
  }
  const { passed, failed } = JSON.parse(await darkwind('test', world, '--json'));
  assert.deepEqual({ passed, failed }, { passed: 1, failed: 0 });
});
