import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'darkwind-package-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Gives the link that the server prints, and stops the server after `visit`. */
async function whileServing(program, args, options, visit) {
  const server = spawn(program, [...args, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'], ...options });
  const exited = once(server, 'exit');
  try {
    for await (const line of createInterface(server.stdout)) {
      if (line.startsWith('Play:')) return await visit(new URL(line.slice('Play:'.length).trim()));
    }
    assert.fail('the server ended without printing a link');
  } finally {
    server.kill();
    await exited;
  }
}

test('./dw run prints a link to a development room that is running', async (t) => {
  await whileServing('./dw', ['run', '--data-dir', scratchFolder(t)], {}, async (link) => {
    assert.equal(link.search, '?development=1');
    assert.equal((await fetch(new URL('/api/development/health', link))).status, 200);
    assert.equal((await fetch(new URL('/editor.html', link))).status, 200);
  });
});

test('the package serves its game from another folder, with an empty environment and its own libraries', async (t) => {
  const folder = scratchFolder(t);
  const archive = execFileSync('./dw', ['package'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }).trim();
  execFileSync('tar', ['-xzf', archive, '-C', folder]);
  const [top, ...others] = readdirSync(folder);
  assert.deepEqual(others, []);
  const program = join(folder, top, 'bin/darkwind');
  assert.ok(!execFileSync('ldd', [program], { encoding: 'utf8' }).includes(process.env.DW_ENVIRONMENT));

  await whileServing(program, ['serve'], { cwd: folder, env: {} }, async (link) => {
    assert.match(await (await fetch(link)).text(), /<script type="module"/);
    const args = ['bots', '--url', link.origin, '--count', '2', '--seconds', '3', '--json'];
    assert.equal(JSON.parse(execFileSync(program, args, { encoding: 'utf8', env: {} })).joined, 2);
  });
});
