// What `./dw bench` runs: builds what the named parts need, runs them one after another, and prints their tables.

import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { messageOf } from '../web/common/api.ts';
import type { Part, Settings } from './harness/part.ts';
import { inRepository } from './harness/paths.ts';
import { type Figure, formatTable, verdictOn } from './harness/table.ts';
import { accuracy } from './parts/accuracy.ts';
import { apply, live } from './parts/apply.ts';
import { atelier } from './parts/atelier.ts';
import { history, large } from './parts/authoring.ts';
import { avatars } from './parts/avatars.ts';
import { blend } from './parts/blend.ts';
import { cluster } from './parts/cluster.ts';
import { busy, crowd } from './parts/crowd.ts';
import { engine } from './parts/engine.ts';
import { motor } from './parts/motor.ts';
import { phone } from './parts/phone.ts';
import { release } from './parts/release.ts';
import { rooms } from './parts/rooms.ts';
import { scaling } from './parts/scaling.ts';
import { scripts } from './parts/scripts.ts';
import { soak } from './parts/soak.ts';
import { client, full, starved, thousand } from './parts/thousand.ts';
import { lamps, peer, swap, town } from './parts/town.ts';
import { burst, overload, stall } from './parts/upsets.ts';
import { view } from './parts/view.ts';
import { visit } from './parts/visit.ts';
import { speech, voice } from './parts/voice.ts';

const PARTS = new Map(
  Object.entries({
    thousand,
    client,
    full,
    starved,
    overload,
    busy,
    crowd,
    accuracy,
    scaling,
    burst,
    stall,
    voice,
    speech,
    rooms,
    cluster,
    apply,
    live,
    release,
    large,
    history,
    scripts,
    motor,
    blend,
    visit,
    view,
    avatars,
    town,
    peer,
    lamps,
    swap,
    phone,
    atelier,
    engine,
    soak,
  }),
);
const DEFAULT_SECONDS = 8;
const MAX_SECONDS = 600;
const MAX_PLAYERS = 2048;
/** What DW_PROGRAM stands in for. */
const PRODUCT_TARGETS = ['darkwind', 'product'];

const USAGE = `Usage: ./dw bench [PART... [--players N] [--seconds S] [--alone]]

${[...PARTS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join('\n')}
  all       Each of those but the soak; the default

Flags without a part go to Google Benchmark, and only that runs.`;

function readCount(flag: string, text: string | undefined, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(text) || Number(text) > most) throw new Error(`--${flag} takes a number from 1 to ${most}`);
  return Number(text);
}

function readArguments(): { parts: [string, Part][]; settings: Settings } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { players: { type: 'string' }, seconds: { type: 'string' }, alone: { type: 'boolean', default: false } },
  });
  const unknown = positionals.find((name) => name !== 'all' && !PARTS.has(name));
  if (unknown !== undefined) throw new Error(`unknown part '${unknown}'\n\n${USAGE}`);
  const everything = positionals.length === 0 || positionals.includes('all');
  return {
    parts: [...PARTS].filter(([name]) => (everything && name !== 'soak') || positionals.includes(name)),
    settings: {
      players: readCount('players', values.players, MAX_PLAYERS),
      seconds: readCount('seconds', values.seconds, MAX_SECONDS) ?? DEFAULT_SECONDS,
      alone: values.alone,
    },
  };
}

function build(parts: Part[]): void {
  const needed = [...new Set(parts.flatMap(({ needs }) => needs))];
  const targets = needed.filter((target) => !process.env.DW_PROGRAM || !PRODUCT_TARGETS.includes(target));
  if (targets.length > 0) execFileSync(inRepository('dw'), ['build', ...targets], { stdio: 'inherit' });
}

/** A part that cannot run fails the command, but not the parts after it. A missed target fails nothing. */
async function runPart(name: string, part: Part, settings: Settings): Promise<Figure[]> {
  console.log(`\n## ${name}: ${part.summary}\n`);
  try {
    const figures = await part.run(settings);
    if (figures.length > 0) console.log(formatTable(figures));
    return figures;
  } catch (error) {
    console.error(`${name} could not be measured: ${messageOf(error)}`);
    process.exitCode = 1;
    return [];
  }
}

async function main(): Promise<void> {
  if (process.argv.includes('help') || process.argv.includes('--help')) return console.log(USAGE);
  const { parts, settings } = readArguments();
  build(parts.map(([, part]) => part));
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}; Node ${process.versions.node}`);
  if (process.env.DW_QUICK === '1') console.log('DW_QUICK is set, so these are not the figures of a release.');
  const verdicts: string[] = [];
  for (const [name, part] of parts) verdicts.push(...(await runPart(name, part, settings)).map(verdictOn));
  const count = (verdict: string): string => `${verdicts.filter((one) => one === verdict).length} ${verdict}`;
  console.log(`\nTargets: ${count('met')}, ${count('missed')}`);
}

await main().catch((error) => {
  console.error(`dw: ${messageOf(error)}`);
  process.exitCode = 1;
});
