import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { withGraphics, withoutGraphics } from './support/chromium.ts';

// Tests wait on state, so long limits cost nothing.
export default defineConfig({
  outputDir: '../../build/browser-tests',
  fullyParallel: true,
  // A test spends much of its time waiting for a walk or a server.
  workers: Number(process.env.DW_JOBS ?? availableParallelism()) + 1,
  retries: 0,
  forbidOnly: true,
  reporter: 'list',
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: { actionTimeout: 90_000 },
  projects: [
    { name: 'pictures', testDir: 'pictures', use: { launchOptions: withGraphics } },
    { name: 'atelier', testDir: 'atelier', use: { launchOptions: withoutGraphics } },
    { name: 'player', testDir: 'player', use: { launchOptions: withoutGraphics } },
    { name: 'voice', testDir: 'voice', workers: 1, outputDir: '../../build/voice-tests' },
  ],
});
