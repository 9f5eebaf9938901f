// Usage: node scripts/meter.ts QUICKJS.wasm GLUE.wat OUT.wasm
// Makes the sandbox from QuickJS: every loop and bulk copy burns fuel, and the glue stands in for all that it imports.
// QuickJS's own interrupts would not do, since built-in functions such as indexOf and sort never look at them.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const [quickjs = '', glueFile = '', output = ''] = process.argv.slice(2);
const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 26 });

const REPLACEMENTS: [RegExp, string][] = [
  [/^ +loop .*$/gm, '$&\ni32.const 1\ncall $burn'],
  [/^ +memory\.(copy|fill|size|grow)\b/gm, 'call $$$1'],
  [/^ {2}\(import .*$/gm, ''],
  [/^ {2}\(export "(?!memory").*$/gm, ''],
  // At most 128 MiB, which is all that a native instance then reserves.
  [/^ {2}\(memory \$memory (\d+)\)/gm, '(memory $memory $1 2048)'],
];

let text = run('wasm2wat', '--enable-extended-const', '--generate-names', quickjs);
// Functions that are alike were merged, and so have only one of their names.
const exported = new Map(
  [...text.matchAll(/\(export "(\w+)" \(func (\S+?)\)\)/g)].map(([, name, id]) => [`$${name}`, id]),
);
for (const [pattern, replacement] of REPLACEMENTS) {
  if (!pattern.test(text)) throw new Error(`QuickJS has nothing like ${pattern}`);
  text = text.replace(pattern, replacement);
}
const glue = readFileSync(glueFile, 'utf8').replace(/\$\w+/g, (name) => exported.get(name) ?? name);
writeFileSync(
  `${output}.wat`,
  text.replace(/^\(module.*$/m, (head) => `${head}\n${glue}`),
);

run('wat2wasm', '--enable-extended-const', `${output}.wat`, '-o', output);
const features = ['bulk-memory', 'sign-ext', 'nontrapping-float-to-int', 'mutable-globals', 'extended-const'];
run(
  'wasm-opt',
  '-O1',
  '--always-inline-max-function-size=12',
  '--inlining-optimizing',
  ...features.map((name) => `--enable-${name}`),
  output,
  '-o',
  output,
);
