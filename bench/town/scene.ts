import { readFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { Server } from '../harness/darkwind.ts';
import { keepPicture } from '../harness/graphics.ts';
import { inRepository, scratchFolder } from '../harness/paths.ts';
import { KIT_MODELS, type KitModel, makeKit } from './kit.ts';
import type { PlainFrames, PlainScene } from './plain-three.ts';
import { FOG, SUN, type Town, type TownObject, townOf, writeTown } from './world.ts';

export const SMALL_TOWN = 10_000;
export const LARGE_TOWN = 100_000;
/** From above the roofs, where nothing hides the rest of the town. */
export const OVERLOOK = { position: [0, 30, 24], focus: [0, 2, -16] } as const;

/** Any origin that counts as secure would do. Nothing is asked of the network. */
const PLAIN_ORIGIN = 'http://localhost';
const IMPORTS = {
  three: '/three/build/three.webgpu.js',
  'three/webgpu': '/three/build/three.webgpu.js',
  'three/addons/': '/three/examples/jsm/',
};

/** A town on a server of its own. */
export class ServedTown implements AsyncDisposable {
  server!: Server;
  readonly town: Town;
  /** With four more than the town has. */
  readonly kit: KitModel[];
  readonly #scratch = scratchFolder();

  private constructor(kit: KitModel[], town: Town) {
    this.kit = kit;
    this.town = town;
  }

  static async start(objects: number, lamps = 0, more: TownObject[] = []): Promise<ServedTown> {
    const kit = await makeKit(KIT_MODELS + 4);
    const served = new ServedTown(kit, townOf(kit.slice(0, KIT_MODELS), objects - more.length, lamps));
    served.town.places[0].objects.push(...more);
    served.server = await Server.start(served.#write(), 'any', ['--start-development']);
    return served;
  }

  /** Makes `town`, as it is now, live in the development room. */
  apply(): Promise<void> {
    return this.server.apply(this.#write(), []);
  }

  async drawInPlainThree(
    visitor: BrowserContext,
    backend: PlainScene['backend'],
    seconds: number,
  ): Promise<PlainFrames> {
    const page = await visitor.newPage();
    await page.route(`${PLAIN_ORIGIN}/**`, (route) => {
      const path = new URL(route.request().url()).pathname;
      if (path === '/') {
        const body = `<body style="margin:0;overflow:hidden"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
        return route.fulfill({ contentType: 'text/html', body });
      }
      if (path !== '/plain.js')
        return route.fulfill({
          path: join(path.startsWith('/three/') ? inRepository('node_modules') : this.#scratch.path, path),
        });
      const body = stripTypeScriptTypes(readFileSync(join(import.meta.dirname, 'plain-three.ts'), 'utf8'));
      return route.fulfill({ contentType: 'text/javascript', body });
    });
    await page.goto(PLAIN_ORIGIN);
    const scene: PlainScene = { town: this.town, camera: OVERLOOK, fog: FOG, sun: SUN, backend };
    const frames = await page.evaluate(
      async ({ text, module, window }) => {
        const measure = await ((await import(module)) as typeof import('./plain-three.ts')).open(JSON.parse(text));
        await measure(2);
        return measure(window);
      },
      { text: JSON.stringify(scene), module: '/plain.js', window: seconds },
    );
    await keepPicture(page, `plain-${this.town.places[0].objects.length}-${backend}`);
    await page.close();
    return frames;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.server?.[Symbol.asyncDispose]();
    this.#scratch[Symbol.dispose]();
  }

  #write(): string {
    return writeTown(this.#scratch.path, this.town, this.kit);
  }
}
