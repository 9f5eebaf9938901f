import { defineConfig } from '@playwright/test';
import { launchOptions } from './support/chromium.ts';

// Without a GPU, and on a busy machine, everything is slow. Tests wait on state, so long limits cost nothing.
export default defineConfig({
  testDir: '.',
  outputDir: '../../build/browser-tests',
  workers: 1,
  retries: 0,
  forbidOnly: true,
  reporter: 'list',
  timeout: 600_000,
  expect: { timeout: 90_000 },
  use: { launchOptions, actionTimeout: 90_000 },
});
