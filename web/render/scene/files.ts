// Fetching what a scene is drawn from.

import { contentPath } from '../../bridge/messages.ts';
import { messageOf, refusalOf } from '../../common/api.ts';
import { download } from '../../common/download.ts';
import { sleep } from '../../common/sleep.ts';

/** Leaves some of the browser's six connections to the engine's own downloads. */
const MAX_PARALLEL_LOADS = 4;
const MAX_ATTEMPTS = 4;
const FIRST_RETRY_DELAY_MS = 300;
const SHORT_HASH_LENGTH = 12;

/** An asset's own file, or one that the importer made of it. Both are SHA-256s. */
export interface AssetFile {
  kind: string;
  asset: string;
  file: string;
}

export interface FileSource {
  path(file: AssetFile): string;
  headers?: Record<string, string>;
}

export const RELEASED: FileSource = { path: ({ file }) => contentPath(file) };

/** What a message calls its asset. */
export function nameOf({ kind, asset }: AssetFile): string {
  return `${kind} ${asset.slice(0, SHORT_HASH_LENGTH)}`;
}

export class Downloader {
  private readonly lanes: Promise<unknown>[] = Array(MAX_PARALLEL_LOADS).fill(Promise.resolve());

  constructor(private readonly source: FileSource) {}

  fetch(file: AssetFile, signal: AbortSignal): Promise<ArrayBuffer> {
    const bytes = Promise.resolve(this.lanes.shift()).then(() => this.fetchPatiently(file, signal));
    this.lanes.push(bytes.then(ignore, ignore));
    return bytes;
  }

  private async fetchPatiently(file: AssetFile, signal: AbortSignal): Promise<ArrayBuffer> {
    for (let attempt = 1; ; attempt++) {
      try {
        const { status, body } = await download(this.source.path(file), { headers: this.source.headers, signal });
        if (status === 200) return body;
        throw refusalOf(status, await new Response(body).json().catch(() => null));
      } catch (error) {
        signal.throwIfAborted();
        if (attempt === MAX_ATTEMPTS) throw new Error(`the download failed ${attempt} times: ${messageOf(error)}`);
      }
      await sleep(FIRST_RETRY_DELAY_MS * 2 ** (attempt - 1));
    }
  }
}

function ignore(): void {}
