import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { LaunchOptions } from '@playwright/test';

/** Resolves to loopback, but is not a secure origin as 127.0.0.1 and localhost are. */
export const INSECURE_HOST = 'darkwind.test';

/** The headless shell first: it opens a page for a third of the work. */
const PROGRAM_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];

/** WebGPU and WebGL 2 in software. Without the Vulkan and ANGLE flags, WebGPU runs but screenshots are blank. */
const SOFTWARE_GRAPHICS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--enable-unsafe-swiftshader',
];

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.DW_CHROMIUM || candidates.find((path) => existsSync(path));
  if (!found) throw new Error('Browser tests need Chromium or Chrome: put it on PATH, or set DW_CHROMIUM.');
  return found;
}

const withArguments = (graphics: string[]): LaunchOptions => ({
  executablePath: findChromium(),
  args: [...graphics, '--disable-quic', `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`],
});

export const withGraphics = withArguments(SOFTWARE_GRAPHICS);
/** It lays out and paints the interface far more cheaply, and offers a page no way to draw the world. */
export const withoutGraphics = withArguments(['--disable-gpu', '--disable-software-rasterizer']);
