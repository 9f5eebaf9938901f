// Runs clang-tidy on every C++ source file, except those that have passed before exactly as they are now: with the
// same settings, flags, text and headers. Checkouts share the record of passes.

import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';

const MAX_RECORD_AGE_MS = 30 * 24 * 60 * 60 * 1000;
const MAX_OUTPUT_BYTES = 1 << 30;
const PLUGIN = '--load=build/native/libtidy_scope.so';
const SETTINGS = ['.clang-tidy', 'scripts/tidy_scope.cpp'];

interface CompileCommand {
  file: string;
  command: string;
  output: string;
}

interface Unit {
  file: string;
  flags: string[];
  record: string;
}

const root = process.cwd();
const environment = process.env.DW_ENVIRONMENT ?? '';
const records = join(process.env.DW_CACHE_DIR ?? 'build', 'tidy');

/** The project's own files that each object file was built from. The environment's name stands for all the others. */
function readInputs(build: string): Map<string, string[]> {
  const listing = execFileSync('ninja', ['-C', build, '-t', 'deps'], { encoding: 'utf8', maxBuffer: MAX_OUTPUT_BYTES });
  const inputs = new Map<string, string[]>();
  for (const block of listing.split('\n\n')) {
    const [heading = '', ...lines] = block.split('\n');
    const files = lines.map((line) => resolve(build, line.trim()));
    const own = files.filter((file) => file.startsWith(root));
    inputs.set(resolve(build, heading.slice(0, heading.indexOf(': #deps'))), own);
  }
  return inputs;
}

function listUnits(build: string, folders: RegExp, flags: string[]): Unit[] {
  const inputs = readInputs(build);
  const commands: CompileCommand[] = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'));
  return commands
    .filter(({ file }) => folders.test(relative(root, file)))
    .map(({ file, command, output }) => {
      const hash = createHash('sha256').update(environment).update(command.replaceAll(root, ''));
      const read = inputs.get(resolve(build, output));
      if (!read) throw new Error(`${file} has not been built`);
      for (const input of [...SETTINGS, ...read]) hash.update(readFileSync(input));
      return { file, flags: ['--quiet', PLUGIN, '-p', build, ...flags], record: join(records, hash.digest('hex')) };
    });
}

async function check({ file, flags, record }: Unit): Promise<void> {
  console.log(`  ${relative(root, file)}`);
  try {
    await promisify(execFile)('clang-tidy', [...flags, file], { maxBuffer: MAX_OUTPUT_BYTES });
    writeFileSync(record, '');
  } catch (error) {
    console.error((error as { stdout?: string }).stdout || error);
    process.exitCode = 1;
  }
}

mkdirSync(records, { recursive: true });
for (const name of readdirSync(records)) {
  if (Date.now() - statSync(join(records, name)).mtimeMs > MAX_RECORD_AGE_MS) rmSync(join(records, name));
}

// em++ adds these to what the compile commands say, and takes -msse4.2 for itself.
const wasmFlags = execFileSync('em++', ['--cflags', '-msimd128', '-msse4.2'], { encoding: 'utf8' }).trim().split(/\s+/);
wasmFlags.push('-Qunused-arguments');
const units = [
  ...listUnits('build/native', /^(engine|server|tests|bench|scripts)\//, []),
  ...listUnits(
    'build/wasm',
    /^web\//,
    wasmFlags.map((flag) => `--extra-arg=${flag}`),
  ),
];
const pending = units.filter(({ record }) => !existsSync(record));
console.log(`${pending.length} of ${units.length} files need checking`);
await Promise.all(
  Array.from({ length: Number(process.env.DW_JOBS ?? availableParallelism()) }, async () => {
    for (let unit = pending.pop(); unit; unit = pending.pop()) await check(unit);
  }),
);
