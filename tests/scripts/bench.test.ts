import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { BUSY_WORLD, busyWorld } from '../../bench/crowd/busy.ts';
import { CROWD_WORLD, crowdWorld } from '../../bench/crowd/world.ts';
import { Child } from '../../bench/harness/child.ts';
import { Metrics } from '../../bench/harness/metrics.ts';
import { inRepository, PROGRAM } from '../../bench/harness/paths.ts';
import { atMost, formatTable } from '../../bench/harness/table.ts';

function bench(...args: string[]) {
  const env = { ...process.env, DW_PROGRAM: PROGRAM };
  return spawnSync(process.execPath, [inRepository('bench/run.ts'), ...args], { encoding: 'utf8', env });
}

test("the script reproduces the crowd's worlds", () => {
  assert.equal(readFileSync(CROWD_WORLD, 'utf8'), crowdWorld(), 'world.json is stale; run bench/crowd/build.ts');
  assert.equal(readFileSync(BUSY_WORLD, 'utf8'), busyWorld(), 'busy.json is stale; run bench/crowd/build.ts');
});

test('a target judges the ratio where there is one, and what was not measured misses', () => {
  const beside = { name: 'Peer', value: 10 };
  const table = formatTable([
    { measure: 'a', value: 2, unit: 'ms', beside, target: atMost(1 / 5, '1/5') },
    { measure: 'b', value: 3, unit: 'ms', beside, target: atMost(1 / 5, '1/5') },
    { measure: 'c', value: 1234.5, unit: 'kB', target: atMost(2000) },
    { measure: 'd', value: Number.NaN, target: atMost(1) },
  ]);
  assert.deepEqual(table.replace(/ +/g, ' ').split('\n').slice(2), [
    '| a | 2 ms | Peer: 10 ms | 0.2 | ≤ 1/5 | met |',
    '| b | 3 ms | Peer: 10 ms | 0.3 | ≤ 1/5 | missed |',
    '| c | 1,230 kB | | | ≤ 2000 kB | met |',
    '| d | NaN | | | ≤ 1 | missed |',
  ]);
});

test('a quantile is of the window alone, over all rooms', () => {
  const room = (name: string, quick: number, slow: number, all: number): string => `
darkwind_tick_bucket{room="${name}",le="0.001"} ${quick}
darkwind_tick_bucket{room="${name}",le="0.016"} ${slow}
darkwind_tick_bucket{room="${name}",le="+Inf"} ${all}
darkwind_tick_count{room="${name}"} ${all}`;
  const before = new Metrics(room('a', 0, 0, 500));
  const after = new Metrics(room('a', 50, 50, 550) + room('b', 40, 49, 50));
  assert.deepEqual(
    [0.9, 0.99, 1].map((fraction) => after.quantileSince(before, 'tick', fraction)),
    [0.001, 0.016, Number.POSITIVE_INFINITY],
  );
});

test('CPU time from /proc is what the process itself has counted', async () => {
  const spin = `const ms = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
    while (ms() < 300); console.log(ms()); setTimeout(() => {}, 60000);`;
  await using child = new Child('any', process.execPath, ['-e', spin]);
  const counted = Number(await child.printed(/^(\S+)\n/));
  assert.ok(Math.abs(child.cpuMs() - counted) < 100, `${child.cpuMs()} against ${counted}`);
});

test('our side of the crowd runs without the peers', () => {
  const { status, stdout, stderr } = bench('crowd', '--alone', '--players', '3', '--seconds', '1');
  assert.equal(status, 0, stderr);
  assert.match(stdout, /\| Server CPU, 3 players +\| [\d.]+ ms\/s/);
  assert.ok(Number(/\| Down to each client +\| ([\d.]+) kB\/s/.exec(stdout)?.[1]) > 0, stdout);
  assert.match(stdout, /\| Bots dropped or reconnected +\| 0 /);
});

test('an unknown part or a bad number is refused by name', () => {
  assert.match(bench('crowds').stderr, /unknown part 'crowds'.*\n {2}crowd /s);
  const { status, stderr } = bench('crowd', '--players', '1e9');
  assert.deepEqual([status, stderr], [1, 'dw: --players takes a number from 1 to 2048\n']);
});
