// Usage: node scripts/bundle-guest.ts ENTRY.ts OUT.js
// Makes one of the programs that run in the sandbox: a function that takes `host`, and gives the entry's `main`.

import { writeFileSync } from 'node:fs';
import { build, type Rolldown } from 'vite';

const [entry = '', output = ''] = process.argv.slice(2);
const [bundle] = (await build({
  configFile: false,
  logLevel: 'warn',
  build: { write: false, target: 'es2023', lib: { entry, name: 'guest', formats: ['iife'] } },
})) as Rolldown.RolldownOutput[];
writeFileSync(output, `(host=>{"use strict";${bundle?.output[0].code};return guest.main})`);
