// Usage: node scripts/unbind-basis.ts TRANSCODER.js TRANSCODER.wasm OUT.wasm
// Frees the Basis Universal transcoder from its JavaScript, so that the server can run the very module that pages do.
// What it still imports is in server/import/images/basis.cpp.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const [script = '', transcoder = '', output = ''] = process.argv.slice(2);

const KEPT = /^(embind_register_(class\w*|function)|emval_(as|call|call_method))$/;
const BODIES: [RegExp, string][] = [
  [/^(embind_|emval_(decref|incref|run_destructors))/, ''],
  [/^emval_/, '(i32.const 0)'],
  [/^emscripten_memcpy_js$/, '(memory.copy (local.get 0) (local.get 1) (local.get 2))'],
  [
    /^emscripten_resize_heap$/,
    `(i32.ne (i32.const -1) (memory.grow
      (i32.sub (i32.add (i32.shr_u (local.get 0) (i32.const 16)) (i32.const 1)) (memory.size))))`,
  ],
];
/** 640 MiB, which the largest texture needs. */
const MAX_PAGES = 10_240;

// The module's own names are minified, and only its script has the long ones.
const source = readFileSync(script, 'utf8');
function find(pattern: RegExp): string {
  const found = pattern.exec(source)?.[1];
  if (!found) throw new Error(`The transcoder's script has nothing like ${pattern}`);
  return found;
}

const standIns: string[] = [];
const text = execFileSync('wasm2wat', ['--generate-names', transcoder], { encoding: 'utf8', maxBuffer: 1 << 26 })
  .replace(/\(import "a" "(\w+)" \((func .*)\)\)/g, (_, short: string, head: string) => {
    const name = find(new RegExp(`wasmImports=\\{(?:[^}]*,)?${short}:_+(\\w+)`));
    if (KEPT.test(name)) return `(import "js" "${name}" (${head}))`;
    standIns.push(`(${head} ${BODIES.find(([pattern]) => pattern.test(name))?.[1] ?? 'unreachable'})`);
    return '';
  })
  .replace(`(export "${find(/wasmMemory=wasmExports\["(\w+)"/)}"`, '(export "memory"')
  .replace(`(export "${find(/wasmTable=wasmExports\["(\w+)"/)}"`, '(export "table"')
  .replace(`(export "${find(/_call_ctors=wasmExports\["(\w+)"/)}"`, '(export "start"')
  .replace(/^ {2}(\(memory \S+ \d+) \d+\)/m, (_, head: string) => `${standIns.join('\n')}\n${head} ${MAX_PAGES})`);

writeFileSync(`${output}.wat`, text);
execFileSync('wat2wasm', [`${output}.wat`, '-o', output]);
