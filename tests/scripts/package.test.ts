import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { scratchFolder } from './support/scratch.ts';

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

test('the package plays, applies and starts a new game from another folder, with an empty environment', async (t) => {
  const folder = scratchFolder(t);
  const builtAt = () =>
    ['bin/darkwind', 'share/darkwind/web/index.html'].map((file) => statSync(`build/${file}`).mtimeMs);
  const before = builtAt();
  const archive = execFileSync('./dw', ['package'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }).trim();
  assert.deepEqual(builtAt(), before, 'what is built already is not built again');
  assert.match(archive, /^build\/darkwind-\d+\.\d+\.\d+-[\w-]+\.tar\.gz$/);
  execFileSync('tar', ['-xzf', archive, '-C', folder]);
  const [top, ...others] = readdirSync(folder);
  assert.deepEqual(others, []);
  const program = join(folder, top, 'bin/darkwind');
  assert.ok(!execFileSync('ldd', [program], { encoding: 'utf8' }).includes(process.env.DW_ENVIRONMENT));

  const licenses = readdirSync(join(folder, top, 'licenses'));
  for (const name of ['three', 'jolt-physics', 'libpq', 'libsodium', 'libseccomp', 'icu'])
    assert.ok(licenses.includes(name), name);

  await t.test('its README and its worlds work as they are', async () => {
    const inside = { cwd: join(folder, top), env: { PATH: '/usr/bin:/bin' } };
    const readme = readFileSync(join(inside.cwd, 'README.md'), 'utf8');
    for (const [, file] of readme.matchAll(/\]\(([^)#]+)/g)) assert.ok(existsSync(join(inside.cwd, file)), file);
    const commands = [...readme.matchAll(/^bin\/darkwind (.*?)(?: +#.*)?$/gm)].map(([, words]) => words.split(' '));
    assert.ok(commands.length >= 5);
    for (const words of commands) {
      if (words[0] !== 'serve') execFileSync('bin/darkwind', words, inside);
      else await whileServing('bin/darkwind', words, inside, async (link) => assert.ok((await fetch(link)).ok));
    }
    for (const game of ['game', 'starter', 'engine-zoo']) {
      execFileSync('bin/darkwind', ['check', `share/darkwind/${game}/world.json`], inside);
    }
  });

  const alone = { cwd: folder, env: {} };
  const run = async (...words) => (await promisify(execFile)(program, words, alone)).stdout;
  await run('new', 'Åsa\'s "game"');
  for (const [data, world] of [
    ['bundled', `${top}/share/darkwind/game/world.json`],
    ['own', 'Åsa\'s "game"/world.json'],
  ]) {
    const seed = data === 'own' ? ['--world', world] : [];
    await whileServing(program, ['serve', '--editor', '--data-dir', data, ...seed], alone, async (link) => {
      for (const page of ['/', '/editor.html']) {
        assert.match(await (await fetch(new URL(page, link))).text(), /<script type="module"/);
      }
      const key = readFileSync(join(folder, data, 'editor-key'), 'utf8').trim();
      const apply = () => run('apply', world, '--url', link.origin, '--editor-key', key, '--json');
      await apply();
      const crowd = ['bots', '--url', link.origin, '--development', '--count', '2', '--seconds', '90', '--json'];
      const playing = promisify(execFile)(program, crowd, alone);
      const health = async () => (await fetch(new URL('/api/development/health', link))).json();
      while ((await health()).travelers < 2) await setTimeout(20);

      const file = join(folder, world);
      writeFileSync(file, readFileSync(file, 'utf8').replace('"title": "', '"title": "New '));
      assert.equal(JSON.parse(await apply()).ready, 2);
      assert.equal((await health()).travelers, 2);
      playing.child.kill();
      assert.equal(JSON.parse((await playing).stdout).dropped, 0);
    });
  }
  await assert.rejects(run('new', 'own'), /is not an empty folder/);
});
