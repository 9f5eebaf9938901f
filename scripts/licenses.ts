// Usage: node scripts/licenses.ts PACKAGE
// Gathers in PACKAGE/licenses the terms of all that the package holds of other people's work.

import { cpSync, existsSync, globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Compiled into the program or the wasm, so no library of theirs is in lib/. */
const COMPILED_IN = [
  'cli11',
  'draco',
  'emscripten',
  'flatbuffers',
  'jwt-cpp',
  'libboost-headers',
  'meshoptimizer',
  'wabt',
];
/** In the pages or the sandbox, each with what it depends on. */
const BUNDLED = [
  'codemirror',
  '@codemirror/lang-javascript',
  '@pixiv/three-vrm-materials-mtoon',
  '@pixiv/three-vrm-materials-v0compat',
  'diff',
  'idb',
  'lucide',
  'preact',
  'quickjs-wasi',
  'sucrase',
  'three',
  'typescript-service',
];

interface Installed {
  name: string;
  version: string;
  license: string;
}

interface CondaRecord extends Installed {
  files: string[];
  extracted_package_dir: string;
}

const [top = '.'] = process.argv.slice(2);
const environment = process.env.DW_ENVIRONMENT ?? '';
const readJson = <T>(file: string): T => JSON.parse(readFileSync(file, 'utf8'));

function keep({ name, version, license }: Installed, texts: string[]): string {
  for (const text of texts) cpSync(text, join(top, 'licenses', name, basename(text)), { recursive: true });
  return `| ${name} | ${version} | ${license} |`;
}

function textsOf({ extracted_package_dir, files }: CondaRecord): string[] {
  const installed = files.filter((file) => file.startsWith('share/licenses/')).map((file) => join(environment, file));
  return [...globSync(join(extracted_package_dir, 'info/licenses/*')), ...installed.filter(existsSync)];
}

function bundledPackages(): Set<string> {
  const names = new Set(BUNDLED);
  for (const name of names) {
    const { dependencies = {} } = readJson<{ dependencies?: object }>(`node_modules/${name}/package.json`);
    for (const other of Object.keys(dependencies)) names.add(other);
  }
  return names;
}

const libraries = readdirSync(join(top, 'lib')).map((file) => `lib/${file}`);
const native = globSync(join(environment, 'conda-meta/*.json'))
  .map((file) => readJson<CondaRecord>(file))
  .filter(({ name, files }) => COMPILED_IN.includes(name) || libraries.some((library) => files.includes(library)));

mkdirSync(join(top, 'licenses'), { recursive: true });
const rows = [
  ...native.map((record) => keep(record, textsOf(record))),
  ...[...bundledPackages()].map((name) =>
    keep(readJson(`node_modules/${name}/package.json`), globSync(`node_modules/${name}/{LICENSE,license}*`)),
  ),
];
const heading = ["# Other people's work in this package", '', '| Name | Version | Licence |', '| --- | --- | --- |'];
writeFileSync(join(top, 'licenses/README.md'), [...heading, ...rows.sort(), ''].join('\n'));
