import { contentPath } from '../../bridge/messages.ts';
import { messageOf, refusalOf } from '../../common/api.ts';
import { download } from '../../common/download.ts';
import { sleep } from '../../common/sleep.ts';
import { type Holdings, Pool } from '../device/pool.ts';
import type { ModelSource } from '../editor-hooks.ts';
import { type Model, parseModel } from './model.ts';

/** Leaves some of the browser's six connections to the engine's own downloads. */
const MAX_PARALLEL_LOADS = 4;
const MAX_ATTEMPTS = 4;
const FIRST_RETRY_DELAY_MS = 300;
const SHORT_HASH_LENGTH = 12;

interface Entry {
  model: Promise<Model>;
  dispose(): void;
}

async function fetchModel(hash: string, source: ModelSource, signal: AbortSignal): Promise<ArrayBuffer> {
  for (let attempt = 1; ; attempt++) {
    try {
      const { status, body } = await download(source.path(hash), { headers: source.headers, signal });
      if (status === 200) return body;
      throw refusalOf(status, await new Response(body).json().catch(() => null));
    } catch (error) {
      signal.throwIfAborted();
      if (attempt === MAX_ATTEMPTS) throw new Error(`the download failed ${attempt} times: ${messageOf(error)}`);
    }
    await sleep(FIRST_RETRY_DELAY_MS * 2 ** (attempt - 1));
  }
}

/** The models that some scene holds, by hash. It outlives a device, so recovery downloads nothing. */
export class Catalog {
  private readonly entries = new Pool<Entry>();
  private readonly lanes: Promise<unknown>[] = Array(MAX_PARALLEL_LOADS).fill(Promise.resolve());

  /** `warn` hears of what a model is drawn without. */
  constructor(
    private readonly warn: (reason: string) => void,
    private readonly source: ModelSource = { path: contentPath },
  ) {}

  get size(): number {
    return this.entries.size;
  }

  take(hash: string, holdings: Holdings): Promise<Model> {
    return this.entries.take(hash, holdings, () => this.enqueue(hash)).model;
  }

  private async load(hash: string, signal: AbortSignal): Promise<Model> {
    const name = `model ${hash.slice(0, SHORT_HASH_LENGTH)}`;
    try {
      return await parseModel(name, await fetchModel(hash, this.source, signal), this.warn);
    } catch (error) {
      throw new Error(`${name} did not load: ${messageOf(error)}`);
    }
  }

  private enqueue(hash: string): Entry {
    const unwanted = new AbortController();
    const model = Promise.resolve(this.lanes.shift()).then(() => this.load(hash, unwanted.signal));
    const settled = model.catch(() => null);
    this.lanes.push(settled.then(() => {}));
    return {
      model,
      dispose: () => {
        unwanted.abort();
        void settled.then((loaded) => loaded?.dispose());
      },
    };
  }
}
