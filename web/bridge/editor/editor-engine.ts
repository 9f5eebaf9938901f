import type { Answer, Call, Session } from './messages.ts';

type Outcome<Method extends keyof Session> = Exclude<ReturnType<Session[Method]>, Error>;

/** The session, in a worker of its own, so that compiling a large world holds up neither the panels nor the camera. */
export class EditorEngine {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'session' });
  readonly #waiting: ((value: unknown) => void)[] = [];
  #crashed = false;

  constructor(onCrash: (reason: string) => void) {
    const crash = (reason: string): void => {
      if (!this.#crashed) onCrash(reason);
      this.#crashed = true;
    };
    this.#worker.onerror = (event: ErrorEvent): void => crash(event.message || 'it could not be downloaded');
    this.#worker.onmessage = ({ data }: MessageEvent<Answer>): void =>
      'crash' in data ? crash(data.crash) : this.#waiting.shift()?.(data.value);
  }

  /** Rejects when the engine has no answer. After a crash, which is reported once, it never settles. */
  call<Method extends keyof Session>(method: Method, ...args: Parameters<Session[Method]>): Promise<Outcome<Method>> {
    return new Promise((resolve, reject) => {
      if (this.#crashed) return;
      this.#waiting.push((value) => (value instanceof Error ? reject(value) : resolve(value as Outcome<Method>)));
      this.#worker.postMessage({ method, args } satisfies Call);
    });
  }
}
