// No container engine or systemd is needed, so these check only that deploy/ fits the program.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const read = (name) => readFileSync(`deploy/${name}`, 'utf8');

test('each variable that deploy/ sets is one that the server, the Caddyfile or the build reads', () => {
  const help = execFileSync('build/bin/darkwind', ['serve', '--help'], { encoding: 'utf8' });
  const known = help + read('Caddyfile') + read('../scripts/toolchain.sh');
  const lines = readdirSync('deploy').flatMap((name) => read(name).split('\n'));
  const set = lines
    .filter((line) => !line.startsWith('#'))
    .flatMap((line) => line.match(/(?<!\{\$?)DW_\w+(?=[:=])/g) ?? []);
  assert.ok(set.length >= 12);
  for (const name of set) assert.match(known, new RegExp(`\\b${name}\\b`));
});

test("Compose keeps IPv6 players' addresses, and the unit never gives up", () => {
  for (const name of ['compose.yaml', 'compose.cluster.yaml']) {
    assert.match(read(name), /^networks:\n(?: +#.*\n)* +default: \{ enable_ipv6: true \}/m);
    assert.match(read(name), /DW_TRUSTED_PROXIES: .*fd00::\/8/);
  }
  assert.match(read('darkwind.service').split('[Service]')[0], /^StartLimitIntervalSec=0$/m);
});

test('the files that the Compose files name exist', () => {
  for (const name of ['compose.yaml', 'compose.cluster.yaml']) {
    assert.ok(existsSync(/dockerfile: (\S+)/.exec(read(name))[1]));
    assert.ok(existsSync(`deploy/${/- \.\/(\S+?):/.exec(read(name))[1]}`));
  }
});
