import { messageOf } from '../common/api.ts';
import { sleep } from '../common/sleep.ts';
import { required } from './support.ts';

const MAX_ATTEMPTS = 4;
const FIRST_RETRY_DELAY_MS = 300;
/** A slow line may take as long as it needs, but not a silent one. */
const MAX_SILENCE_MS = 20_000;

async function downloadOnce(url: string, signal: AbortSignal, headers?: HeadersInit): Promise<ArrayBuffer> {
  const attempt = new AbortController();
  const abort = (): void => attempt.abort(new Error('the server went silent'));
  let watchdog = setTimeout(abort, MAX_SILENCE_MS);
  signal.addEventListener('abort', abort);
  try {
    const response = await fetch(url, { headers, signal: attempt.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const reader = required(response.body, 'the response').getReader();
    const chunks: BlobPart[] = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      clearTimeout(watchdog);
      watchdog = setTimeout(abort, MAX_SILENCE_MS);
    }
    return await new Blob(chunks).arrayBuffer();
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener('abort', abort);
  }
}

export async function download(url: string, signal: AbortSignal, headers?: HeadersInit): Promise<ArrayBuffer> {
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted();
    try {
      return await downloadOnce(url, signal, headers);
    } catch (error) {
      if (attempt === MAX_ATTEMPTS) throw new Error(`the download failed ${attempt} times: ${messageOf(error)}`);
    }
    if (!signal.aborted) await sleep(FIRST_RETRY_DELAY_MS * 2 ** (attempt - 1));
  }
}
