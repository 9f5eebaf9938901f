import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from '@playwright/test';
import { YARD } from './paths.ts';
import { Player } from './player.ts';
import { LossyProxy } from './proxy.ts';
import { Server } from './server.ts';

export { expect };

export interface PageOptions {
  /** Another way to the server, such as a proxy. */
  origin?: string;
  context?: BrowserContextOptions;
  /** Runs before the page loads: the place for init scripts and routes. */
  prepare?: (page: Page) => Promise<unknown>;
  /** Console errors that this test causes on purpose. */
  expectedErrors?: RegExp;
}

export interface PlayerOptions extends PageOptions {
  name: string;
  coat?: number;
  /** Added to the page's address, over the defaults: the development room, low quality and little drawing. */
  query?: Record<string, string>;
}

interface Fixtures {
  /** An option: `test.use({ serve: { flags: [...] } })`. */
  serve: { flags: string[] };
  /** An option: the world file that the server starts with. */
  world: string;
  /** An empty folder that goes with the test. */
  scratch: string;
  server: Server;
  lossyProxy: LossyProxy;
  /** Opens a path in a browser context of its own. The test fails if the page throws or logs an error. */
  openPage: (path: string, options?: PageOptions) => Promise<Page>;
  /** Goes through the first screen, and returns once the traveler stands in the world. */
  openPlayer: (options: PlayerOptions) => Promise<Player>;
}

export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const SMALL_VIEWPORT = { width: 480, height: 300 };
const DEFAULT_QUERY = { development: '1', quality: 'low', fps: '10' };
/** The browser logs these by itself whenever a server is down or says no. */
const NETWORK_NOISE = /^(Failed to load resource|WebSocket connection to)/;

/** The world is drawn only in tests of the picture, and there only when they take one. */
export function playPath(query: Record<string, string> = {}): string {
  const drawing =
    base.info().project.name === 'pictures' ? { draw: 'on-demand', backend: 'webgl2' } : { draw: 'never' };
  return `/?${new URLSearchParams({ ...DEFAULT_QUERY, ...drawing, ...query })}`;
}

function collectErrors(context: BrowserContext, errors: string[], expected?: RegExp): void {
  const note = (text: string): void => {
    if (!NETWORK_NOISE.test(text) && !expected?.test(text)) errors.push(text);
  };
  context.on('weberror', (fault) => note(fault.error().stack || fault.error().message));
  context.on('console', (message) => message.type() === 'error' && note(message.text()));
}

export const test = base.extend<Fixtures>({
  serve: [{ flags: ['--start-development'] }, { option: true }],
  world: [YARD, { option: true }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  scratch: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'darkwind-browser-'));
    await use(folder);
    rmSync(folder, { recursive: true });
  },

  server: async ({ scratch, serve, world }, use, testInfo) => {
    const server = new Server(join(scratch, 'data'), ['--world', world, ...serve.flags]);
    try {
      await server.start();
      await use(server);
    } finally {
      await server.kill();
    }
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach('server log', { body: server.log });
  },

  lossyProxy: async ({ server }, use) => {
    const proxy = new LossyProxy(server.url);
    await proxy.start();
    await use(proxy);
    proxy.stop();
  },

  openPage: async ({ browser, server }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (path, options = {}) => {
      const context = await browser.newContext({ viewport: SMALL_VIEWPORT, ...options.context });
      contexts.push(context);
      const page = await context.newPage();
      collectErrors(context, errors, options.expectedErrors);
      await options.prepare?.(page);
      await page.goto((options.origin ?? server.url) + path);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors, 'errors on the pages').toEqual([]);
  },

  openPlayer: async ({ openPage }, use) => {
    await use(async (options) => {
      const player = new Player(await openPage(playPath(options.query), options));
      await player.introduce(options.name, options.coat);
      await player.arrive();
      return player;
    });
  },
});
