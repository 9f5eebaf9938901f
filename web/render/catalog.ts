import { contentUrl } from '../bridge/messages.ts';
import { messageOf } from '../common/api.ts';
import type { ModelSource } from './annex.ts';
import { download } from './download.ts';
import { type Model, parseModel } from './model.ts';
import { type Holdings, Pool } from './pool.ts';

/** Leaves some of the browser's six connections to the engine's own downloads. */
const MAX_PARALLEL_LOADS = 4;
const SHORT_HASH_LENGTH = 12;

interface Entry {
  model: Promise<Model>;
  dispose(): void;
}

async function load(hash: string, source: ModelSource, signal: AbortSignal): Promise<Model> {
  const name = `model ${hash.slice(0, SHORT_HASH_LENGTH)}`;
  try {
    return await parseModel(name, await download(source.url(hash), signal, source.headers));
  } catch (error) {
    throw new Error(`${name} did not load: ${messageOf(error)}`);
  }
}

/** The models that some scene holds, by hash. It outlives a device, so recovery downloads nothing. */
export class Catalog {
  private readonly entries = new Pool<Entry>();
  private readonly lanes: Promise<unknown>[] = Array(MAX_PARALLEL_LOADS).fill(Promise.resolve());

  constructor(private readonly source: ModelSource = { url: contentUrl }) {}

  get size(): number {
    return this.entries.size;
  }

  take(hash: string, holdings: Holdings): Promise<Model> {
    return this.entries.take(hash, holdings, () => this.enqueue(hash)).model;
  }

  private enqueue(hash: string): Entry {
    const unwanted = new AbortController();
    const model = Promise.resolve(this.lanes.shift()).then(() => load(hash, this.source, unwanted.signal));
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
