// Prints "N passed, N failed" for a folder of JUnit XML files and of *.failed markers.

import { globSync, readFileSync } from 'node:fs';

const folder = process.argv[2];
const counts = { passed: 0, failed: 0, skipped: 0 };
for (const file of globSync(`${folder}/*.xml`)) {
  for (const testCase of readFileSync(file, 'utf8').split('<testcase ').slice(1)) {
    if (/<(failure|error)\b/.test(testCase)) counts.failed++;
    else if (/<skipped\b/.test(testCase)) counts.skipped++;
    else counts.passed++;
  }
}
const failed = Math.max(counts.failed, globSync(`${folder}/*.failed`).length);
console.log(`${counts.passed} passed, ${failed} failed${counts.skipped > 0 ? `, ${counts.skipped} skipped` : ''}`);
