import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { LaunchOptions } from '@playwright/test';

/** Resolves to loopback, but is not a secure origin as 127.0.0.1 and localhost are. */
export const INSECURE_HOST = 'darkwind.test';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
/** It opens a page for a third of the work. */
const HEADLESS_SHELL = 'chromium-headless-shell';

/** WebGPU and WebGL 2 in software. Without the Vulkan and ANGLE flags, WebGPU runs but screenshots are blank. */
const SOFTWARE_GRAPHICS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--enable-unsafe-swiftshader',
];

/** The last two let Linux use one that has no display. */
const HARDWARE_GRAPHICS = [
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-angle=vulkan',
  '--disable-vulkan-surface',
];

function findChromium(names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.DW_CHROMIUM || candidates.find((path) => existsSync(path));
  if (!found) throw new Error('Browser tests need Chromium or Chrome: put it on PATH, or set DW_CHROMIUM.');
  return found;
}

const withArguments = (graphics: string[], names = [HEADLESS_SHELL, ...BROWSERS]): LaunchOptions => ({
  executablePath: findChromium(names),
  args: [...graphics, '--disable-quic', `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`],
});

export const withGraphics = withArguments(SOFTWARE_GRAPHICS);
/** It lays out and paints the interface far more cheaply, and offers a page no way to draw the world. */
export const withoutGraphics = withArguments(['--disable-gpu', '--disable-software-rasterizer']);
/** Benchmarks measure a player's own browser, where there is one. */
export const forBenchmarks = withArguments(SOFTWARE_GRAPHICS, [...BROWSERS, HEADLESS_SHELL]);
export const onGpu = withArguments(HARDWARE_GRAPHICS, [...BROWSERS, HEADLESS_SHELL]);
