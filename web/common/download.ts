import { siteUrl } from './site.ts';
import { sleep } from './sleep.ts';

/** In a row, without a new byte. */
const MAX_FAILED_RESUMES = 5;
const FIRST_RESUME_DELAY_MS = 250;
/** A slow line may take as long as it needs, but not a silent one. */
const MAX_SILENCE_MS = 20_000;

export interface Downloaded {
  status: number;
  body: ArrayBuffer;
}

interface Request {
  method?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** One answer's body, gathered over as many requests as it takes. */
class Transfer {
  status = 0;
  bytes = 0;
  chunks: BlobPart[] = [];
  #etag: string | null = null;

  async attempt(path: string, { method, headers, signal }: Request): Promise<void> {
    const attempt = new AbortController();
    const abort = (): void => attempt.abort(new Error('the server went silent'));
    let watchdog = setTimeout(abort, MAX_SILENCE_MS);
    signal?.addEventListener('abort', abort);
    try {
      const rest = this.bytes > 0 && { Range: `bytes=${this.bytes}-`, ...(this.#etag && { 'If-Range': this.#etag }) };
      const cache = rest ? 'no-store' : 'default';
      const init = { method, headers: { ...headers, ...rest }, cache, signal: attempt.signal } as const;
      const reader = this.#begin(await fetch(siteUrl(path), init))?.getReader();
      for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
        this.chunks.push(chunk.value);
        this.bytes += chunk.value.length;
        clearTimeout(watchdog);
        watchdog = setTimeout(abort, MAX_SILENCE_MS);
      }
    } finally {
      clearTimeout(watchdog);
      signal?.removeEventListener('abort', abort);
    }
  }

  /** Gives what is still to be read. */
  #begin(response: Response): Response['body'] {
    // It broke off after the last byte.
    if (this.bytes > 0 && response.status === 416) return null;
    if (this.bytes > 0 && response.status === 206) return response.body;
    if (this.bytes > 0 && response.status >= 500) throw new Error(`the server answered ${response.status}`);
    this.status = response.status;
    this.bytes = 0;
    this.chunks = [];
    this.#etag = response.headers.get('ETag');
    return response.body;
  }
}

/** A file that breaks off goes on from where it stopped. Throws if no whole answer can be had. */
export async function download(path: string, request: Request = {}): Promise<Downloaded> {
  const transfer = new Transfer();
  for (let failures = 0, furthest = 0; ; await sleep(FIRST_RESUME_DELAY_MS * 2 ** failures)) {
    request.signal?.throwIfAborted();
    try {
      await transfer.attempt(path, request);
      return { status: transfer.status, body: await new Blob(transfer.chunks).arrayBuffer() };
    } catch (error) {
      failures = transfer.bytes > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, transfer.bytes);
      const canResume = transfer.status === 200 && transfer.bytes > 0 && request.method !== 'POST';
      if (!canResume || failures === MAX_FAILED_RESUMES) throw error;
    }
  }
}
