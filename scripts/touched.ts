// Prints the tests that are nearest to what has changed since a commit, as names for `./dw test`.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const ENGINE = 'core physics content simulation protocol room presentation client editor games simulator fuzz wasm';

/** The first that matches a file counts. `$1` is what its group matched. */
const NEAREST: [file: RegExp, tests: string][] = [
  [/\.md$|^docs\/images\//, ''],
  [/^tests\/(.+)\.(?:spec|test)\.ts$/, '$1'],
  [/^tests\/support\//, 'native'],
  [/^tests\/([^/]+)\//, '$1'],
  [/^engine\//, ENGINE],
  [/^server\/(import|storage|merge|authoring)\//, '$1'],
  [/^server\/worldfile\//, 'worldfile server'],
  [/^server\/hosting\/props\//, 'hosting games'],
  [/^server\//, 'hosting server'],
  [/^web\/(atelier\/viewport|bridge\/editor)\//, 'browser/pictures/viewport'],
  [
    /^web\/(atelier\/|editor)/,
    'browser/atelier scripts/atelier-actions scripts/atelier-commands scripts/atelier-drafts scripts/atelier-edits scripts/atelier-inspector',
  ],
  [/^web\/(.+\/)?voice\//, 'browser/voice'],
  [/^web\/diagnostics/, 'browser/pictures/diagnostics'],
  [/^web\/render\//, 'browser/pictures/scenes browser/pictures/models scripts/render-quality'],
  [/^web\//, 'browser/player scripts/player-nameplates scripts/player-sounds'],
  [/^games\//, 'games scripts/art scripts/games'],
  [/^bench\//, 'scripts/bench'],
  [/^/, 'scripts'],
];

export function testsNear(files: string[]): string[] {
  const names = files.flatMap((file) => {
    const [pattern = /^/, tests = ''] = NEAREST.find(([candidate]) => candidate.test(file)) ?? [];
    return tests.replace('$1', pattern.exec(file)?.[1] ?? '').split(' ');
  });
  return [...new Set(names)].filter((name) => name !== '');
}

if (import.meta.main) {
  const git = (...words: string[]): string[] => execFileSync('git', words, { encoding: 'utf8' }).split('\0');
  const files = [
    ...git('diff', '-z', '--name-only', process.argv[2] ?? 'HEAD', '--'),
    ...git('ls-files', '-z', '--others', '--exclude-standard'),
  ];
  // A test that is gone cannot be run.
  console.log(
    testsNear(files.filter((file) => file !== '' && (existsSync(file) || !file.startsWith('tests/')))).join(' '),
  );
}
