import type { ScriptDesk } from '../scripts/script-desk.ts';
import type { Answer, Call, Language } from './messages.ts';

type Question = Exclude<keyof Language, 'update'>;
type Details<Method extends Question> = Parameters<Language[Method]> extends [string, ...infer Rest] ? Rest : never;

/** A script as an editor has it at one moment. */
export interface Source {
  path: string;
  text: string;
}

/** TypeScript's language service, in a worker, since it takes seconds to start. */
export class LanguageClient {
  readonly #desk: Pick<ScriptDesk, 'sources'>;
  readonly #waiting: ((answer: Answer) => void)[] = [];
  #worker: Worker | null = null;
  #sent = new Map<string, string>();

  constructor(desk: Pick<ScriptDesk, 'sources'>) {
    this.#desk = desk;
  }

  /** Rejects if the worker could not be started. The next question tries again. */
  async ask<Method extends Question>(
    method: Method,
    { path, text }: Source,
    ...details: Details<Method>
  ): Promise<ReturnType<Language[Method]>> {
    const files = (await this.#desk.sources()).set(path, text);
    const news = new Map([...files].map(([name, now]) => [name, this.#sent.get(name) === now ? null : now]));
    this.#sent = files;
    const [, value] = await Promise.all([
      this.#call({ method: 'update', args: [news] }),
      this.#call({ method, args: [path, ...details] }),
    ]);
    return value as ReturnType<Language[Method]>;
  }

  #call(call: Call): Promise<unknown> {
    this.#worker ??= this.#start();
    this.#worker.postMessage(call);
    return new Promise((resolve, reject) =>
      this.#waiting.push((answer) => ('failure' in answer ? reject(new Error(answer.failure)) : resolve(answer.value))),
    );
  }

  #start(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'language' });
    worker.onmessage = ({ data }: MessageEvent<Answer>): void => this.#waiting.shift()?.(data);
    worker.onerror = (event): void => {
      worker.terminate();
      this.#worker = null;
      this.#sent = new Map();
      for (const waiting of this.#waiting.splice(0))
        waiting({ failure: event.message || 'it could not be downloaded' });
    };
    return worker;
  }
}
