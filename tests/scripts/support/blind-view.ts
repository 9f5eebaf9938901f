// The atelier's viewport without a picture: the same engine, which answers a moment later, as it does from its worker.

import { readFileSync } from 'node:fs';
import type { Lineage, Placement, Vector, Viewport, ViewportEvent } from '../../../web/atelier/viewport/viewport.ts';
import type { Viewport as EngineViewport, Gesture } from '../../../web/bridge/editor/messages.ts';

const MODULE = new URL('../../../build/wasm/web/bridge/editor/editor', import.meta.url);
const { default: load } = await import(`${MODULE}.mjs`);
const engine = await load({ wasmBinary: readFileSync(new URL(`${MODULE}.wasm`)) });

export class BlindView implements Viewport {
  readonly #engine: EngineViewport = new engine.Viewport();
  readonly #emit: (event: ViewportEvent) => void;
  #last: Promise<unknown> = Promise.resolve();

  constructor(onEvent: (event: ViewportEvent) => void) {
    this.#emit = onEvent;
  }

  show(world: unknown, place: string, version: number): void {
    void this.#later(() => {
      this.#engine.read(JSON.stringify(world), null);
      this.#emit({ type: 'verdict', world, version, fault: this.#engine.show(place) });
    });
  }

  /** Takes a handle of the selection, and lets go. */
  async drag(ids: string[], gesture: Gesture): Promise<void> {
    const placements = await this.#later(() => {
      this.#engine.select(ids);
      this.#engine.drag(gesture);
      return this.#engine.drop();
    });
    if (placements.length > 0) this.#emit({ type: 'placed', placements });
  }

  centreOf = (ids: string[]): Promise<Vector> => this.#later(() => this.#engine.baseOf(ids));
  placementsUnder = (objects: Lineage[], parent: Lineage): Promise<Placement[]> =>
    this.#later(() => this.#engine.placementsUnder(objects, parent));
  surfaceAt = (): Promise<Vector> => this.#later((): Vector => [4, 0, -3]);
  footing = this.surfaceAt;
  thumbnail = (): Promise<Blob> => Promise.reject(new Error('This view draws nothing.'));
  yaw = (): number => 0;
  select(): void {}
  configure(): void {}
  focus(): void {}

  #later<T>(call: () => T | Error): Promise<T> {
    const answer = this.#last.then(call).then((value) => (value instanceof Error ? Promise.reject(value) : value));
    this.#last = answer.catch(() => {});
    return answer;
  }
}
