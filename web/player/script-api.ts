import type { FixedView, ToEngine } from '../bridge/messages.ts';
import type { Game } from './game.ts';
import type { Report } from './report.ts';

/** What the page offers outside scripts. docs/playing.md describes it. */
export interface ScriptApi {
  report(): Report;
  walkTo(x: number, z: number): Promise<void>;
  draw(view?: FixedView): Promise<void>;
  loseDevice(): void;
}

declare global {
  interface Window {
    darkwind: ScriptApi;
  }
}

const isPoint = (point: unknown): boolean => Array.isArray(point) && point.length === 3 && point.every(Number.isFinite);

// The engine takes its messages on trust, so a script's are checked here.
export function createScriptApi({ session, input, report }: Game): ScriptApi {
  let walks = 0;
  let pictures = 0;

  const requireWorld = (): void => {
    if (!input.inWorld) throw new Error('The traveler is not in the world.');
  };

  /** Sends a message, and waits until the game has done it or has stopped. */
  const ask = async (message: ToEngine, isDone: () => boolean): Promise<void> => {
    await new Promise<void>((resolve) => {
      const check = (): void => {
        if (input.inWorld && !isDone()) return;
        for (const unsubscribe of subscriptions) unsubscribe();
        resolve();
      };
      const subscriptions = [session.status, session.frame, session.failure].map((store) => store.subscribe(check));
      session.send(message);
    });
    requireWorld();
  };

  return {
    report,
    loseDevice: () => session.loseDevice(),

    async walkTo(x, z) {
      if (!isPoint([x, 0, z])) throw new TypeError('walkTo needs two numbers: x and z, in metres.');
      requireWorld();
      const walk = ++walks;
      await ask({ type: 'walkTo', x, z }, () => (session.status.get()?.walksEnded ?? 0) >= walk);
    },

    async draw({ camera, seconds } = {}) {
      if (camera !== undefined && !(isPoint(camera?.position) && isPoint(camera.focus))) {
        throw new TypeError('A camera needs a position and a focus, each [x, y, z].');
      }
      if (seconds !== undefined && !Number.isFinite(seconds)) throw new TypeError('"seconds" needs a number.');
      requireWorld();
      if (session.frame.get()?.backend === 'none') throw new Error('This page was opened without drawing.');
      const picture = ++pictures;
      await ask({ type: 'draw', view: { camera, seconds } }, () => (session.frame.get()?.pictures ?? 0) >= picture);
    },
  };
}
