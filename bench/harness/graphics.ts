// A browser that draws on the machine's GPU, and what its frames cost.

import { mkdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { type Browser, type BrowserContext, chromium, type Page } from '@playwright/test';
import type { FrameReport } from '../../web/render/report.ts';
import { enter, untilReport } from './browser.ts';
import { inRepository } from './paths.ts';
import type { Figure } from './table.ts';
import { median, settle, waitSeconds } from './window.ts';

export const BACKENDS = ['webgpu', 'webgl2'] as const;

const DESKTOP = { width: 1920, height: 1080 };
/** A software GPU takes seconds over a frame even so. Its times mean nothing, but its counts do. */
const IN_SOFTWARE = { width: 480, height: 270 };
const UNCAPPED = ['--disable-frame-rate-limit', '--disable-gpu-vsync'];
const EXPOSE_GC = '--js-flags=--expose-gc';
const ACTION_LIMIT_MS = 240_000;
const GPU_ANSWER_MS = 15_000;

declare global {
  interface Window {
    frameLog: FrameReport[];
  }
}

/** Runs in the page. `darkwind.report()` has only the latest frame. */
function logFrames(): void {
  window.frameLog = [];
  window.Worker = class extends Worker {
    constructor(...parameters: ConstructorParameters<typeof Worker>) {
      super(...parameters);
      this.addEventListener('message', ({ data }) => data?.type === 'frame' && window.frameLog.push(data.report));
    }
  };
}

/** Empty without one. With only Mesa's software driver, a browser that is told to use a GPU never answers. */
async function nameOfGpu(browser: Browser): Promise<string> {
  const page = await browser.newPage();
  const asked = page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    return String(
      gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? '',
    );
  });
  const name = await Promise.race([asked, setTimeout(GPU_ANSWER_MS, '', { ref: false })]);
  await page.close();
  return /swiftshader|llvmpipe/i.test(name) ? '' : name;
}

export class Graphics implements AsyncDisposable {
  readonly browser: Browser;
  readonly hasGpu: boolean;

  private constructor(browser: Browser, hasGpu: boolean) {
    this.browser = browser;
    this.hasGpu = hasGpu;
  }

  static async open({ isCapped = true } = {}): Promise<Graphics> {
    const { forBenchmarks, onGpu } = await import('../../tests/browser/support/chromium.ts');
    const browser = await chromium.launch({
      ...onGpu,
      args: [...(onGpu.args ?? []), EXPOSE_GC, ...(isCapped ? [] : UNCAPPED)],
    });
    const name = await nameOfGpu(browser);
    console.log(name ? `GPU: ${name}` : 'There is no GPU, so the picture is small, and only the counts mean anything.');
    if (name) return new Graphics(browser, true);
    await browser.close();
    return new Graphics(
      await chromium.launch({ ...forBenchmarks, args: [...(forBenchmarks.args ?? []), EXPOSE_GC] }),
      false,
    );
  }

  /** With nothing cached. */
  async visitor(options: Parameters<Browser['newContext']>[0] = {}): Promise<BrowserContext> {
    const context = await this.browser.newContext({ viewport: this.hasGpu ? DESKTOP : IN_SOFTWARE, ...options });
    context.setDefaultTimeout(ACTION_LIMIT_MS);
    await context.addInitScript(logFrames);
    context.on('weberror', (error) => console.error(`The page failed: ${error.error().message}`));
    return context;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.browser.close();
  }
}

/** Returns once all that is in sight has been loaded. */
export async function enterWhole(visitor: BrowserContext, url: string): Promise<Page> {
  const page = await enter(visitor, url);
  await untilWhole(page);
  return page;
}

export async function untilWhole(page: Page): Promise<void> {
  await untilReport(page, 'the cells have come', ({ status }) => status?.awaitsCells === false);
  await settle();
}

export async function keepPicture(page: Page, name: string): Promise<void> {
  const folder = inRepository('build/screenshots');
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: `${folder}/bench-${name}.jpg`, quality: 88 });
}

/** Of the frames of one window. Counts are the most that any had. */
export interface Frames {
  perSecond: number;
  longestGapMs: number;
  draws: number;
  triangles: number;
  lights: number;
  /** The median. Not a number unless the page has `timing=gpu`, and the browser tells. */
  gpuMs: number;
  gpuBytes: number;
}

export async function framesDuring(page: Page, work: () => Promise<unknown>): Promise<Frames> {
  await page.evaluate(() => window.frameLog.splice(0).length);
  await work();
  await page.waitForFunction(() => window.frameLog.length > 0);
  const frames = await page.evaluate(() =>
    window.frameLog.map(({ frameMs, draws, triangles, lights, gpuMs, resources }) => ({
      frameMs,
      draws,
      triangles,
      lights,
      gpuMs,
      bytes: resources.bytes,
    })),
  );
  const most = (key: Exclude<keyof (typeof frames)[number], 'gpuMs'>): number =>
    Math.max(...frames.map((frame) => frame[key]));
  return {
    perSecond: (1000 * frames.length) / frames.reduce((sum, { frameMs }) => sum + frameMs, 0),
    longestGapMs: most('frameMs'),
    draws: most('draws'),
    triangles: most('triangles'),
    lights: most('lights'),
    gpuMs: median(frames.flatMap(({ gpuMs }) => gpuMs ?? [])),
    gpuBytes: most('bytes'),
  };
}

export function framesOver(page: Page, seconds: number): Promise<Frames> {
  return framesDuring(page, () => waitSeconds(seconds));
}

export function gpuFigures(scene: string, { gpuMs }: Frames): Figure[] {
  return Number.isNaN(gpuMs) ? [] : [{ measure: `${scene}: GPU time a frame`, value: gpuMs, unit: 'ms' }];
}
