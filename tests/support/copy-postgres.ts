// Usage: node copy-postgres.ts TOOLS COPY
// Copies PostgreSQL, and the libraries that it loads, out of the environment TOOLS.

import { execFileSync } from 'node:child_process';
import { cpSync, globSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const PROGRAMS = ['bin/postgres', 'bin/initdb'];
const [tools = '', copy = ''] = process.argv.slice(2);

const own: string[] = globSync(join(tools, 'conda-meta/{postgresql,libpq}-*.json')).flatMap(
  (record) => JSON.parse(readFileSync(record, 'utf8')).files,
);
const loaded = execFileSync('ldd', PROGRAMS, { cwd: tools, encoding: 'utf8' })
  .split(/\s/)
  .filter((word) => word.startsWith(tools))
  .map((library) => `lib/${basename(library)}`);
for (const file of new Set([...own.filter((name) => /^(share|lib\/[^/]*\.so$)/.test(name)), ...loaded])) {
  cpSync(realpathSync(join(tools, file)), join(copy, file));
}

// The installer wrote the environment's path into each program, and left room after it.
for (const program of PROGRAMS) {
  const bytes = readFileSync(join(tools, program));
  for (let at = bytes.indexOf(tools); at >= 0; at = bytes.indexOf(tools, at + 1)) {
    const end = bytes.indexOf(0, at);
    const moved = bytes.toString('utf8', at, end).replaceAll(tools, copy);
    bytes.fill(0, at, end).write(moved, at);
  }
  cpSync(join(tools, program), join(copy, program));
  writeFileSync(join(copy, program), bytes);
}
