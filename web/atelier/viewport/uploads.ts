import { ApiError } from '../../common/api.ts';
import type { ModelSource } from '../../render/annex.ts';

const COOKED_TIMEOUT_MS = 120_000;

/** The draft's models, which only a creator may download. */
export class Uploads implements ModelSource {
  constructor(readonly headers: Record<string, string>) {}

  url(sha256: string): string {
    return `/api/authoring/assets/${sha256}`;
  }

  /** Throws an ApiError with the server's explanation. */
  async cooked(sha256: string): Promise<Uint8Array> {
    const unreachable = (): never => {
      throw new ApiError(0, 'it could not be downloaded');
    };
    const request = { headers: this.headers, signal: AbortSignal.timeout(COOKED_TIMEOUT_MS) };
    const response = await fetch(`${this.url(sha256)}/cooked`, request).catch(unreachable);
    if (response.ok) return new Uint8Array(await response.arrayBuffer().catch(unreachable));
    const body = await response.json().catch(() => null);
    throw new ApiError(response.status, body?.error?.message ?? `the server answered ${response.status}`);
  }
}
