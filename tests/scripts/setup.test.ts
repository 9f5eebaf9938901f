import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from './support/scratch.ts';

const BASICS = ['bash', 'dirname', 'uname', 'grep', 'sha256sum', 'flock', 'cut', 'mkdir', 'rm', 'mv', 'chmod', 'touch'];

/** Stands in for the download. It creates the folder that it is asked to install into: the fifth argument. */
const INSTALLER = '#!/bin/sh\nmkdir -p "$5"\necho "installed $7"\n';

/** Runs ./dw on a machine that has only these programs and an empty cache. */
function runOnBareMachine(t, programs, env = {}) {
  const home = scratchFolder(t);
  mkdirSync(join(home, 'bin'));
  for (const program of programs) {
    const folder = process.env.PATH.split(':').find((candidate) => existsSync(join(candidate, program)));
    symlinkSync(join(folder, program), join(home, 'bin', program));
  }
  return new Promise((resolve) => {
    const options = { env: { HOME: home, PATH: join(home, 'bin'), ...env } };
    execFile('./dw', ['exec', 'bash', '-c', 'echo ready'], options, (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, stdout, stderr, cache: join(home, '.cache/darkwind') });
    });
  });
}

async function serveRelease(t, checksum) {
  const server = createServer((request, response) => {
    response.end(request.url.endsWith('.sha256') ? `${checksum}  micromamba-linux-64\n` : INSTALLER);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return { DW_MICROMAMBA_RELEASES: `http://127.0.0.1:${server.address().port}` };
}

test('without a conda, micromamba is downloaded, checked and used', async (t) => {
  const release = await serveRelease(t, createHash('sha256').update(INSTALLER).digest('hex'));
  const { code, stdout, stderr } = await runOnBareMachine(t, [...BASICS, 'curl'], release);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /Downloading micromamba.*Installing compilers.*installed environment\.yml/s);
  assert.equal(stdout, 'ready\n');
});

test('a download that does not match its checksum is neither run nor kept', async (t) => {
  const { code, stderr, cache } = await runOnBareMachine(t, [...BASICS, 'curl'], await serveRelease(t, '0'.repeat(64)));
  assert.equal(code, 1);
  assert.match(stderr, /does not match its published checksum/);
  assert.deepEqual(readdirSync(cache), ['install.lock']);
});

test('a missing prerequisite is named, with what it is for', async (t) => {
  const { code, stderr } = await runOnBareMachine(t, BASICS, await serveRelease(t, ''));
  assert.equal(code, 1);
  assert.match(stderr, /'curl' is missing; it is needed to download micromamba/);
});
