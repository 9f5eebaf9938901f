import { ApiError, refusalOf } from '../../common/api.ts';
import { siteUrl } from '../../common/site.ts';
import type { ModelSource } from '../../render/editor-hooks.ts';

const COOKED_TIMEOUT_MS = 120_000;

/** The draft's assets, which only a creator may download. */
export class Uploads implements ModelSource {
  constructor(
    readonly root: string,
    readonly headers: Record<string, string>,
  ) {}

  path(sha256: string): string {
    return `${this.root}assets/${sha256}`;
  }

  /** Throws an ApiError with the server's explanation. */
  async cooked(sha256: string, kind = 'model'): Promise<Uint8Array> {
    const unreachable = (): never => {
      throw new ApiError(0, 'it could not be downloaded');
    };
    const request: RequestInit = {
      headers: this.headers,
      cache: 'no-store',
      signal: AbortSignal.timeout(COOKED_TIMEOUT_MS),
    };
    const response = await fetch(siteUrl(`${this.path(sha256)}/cooked?kind=${kind}`), request).catch(unreachable);
    if (response.ok) return new Uint8Array(await response.arrayBuffer().catch(unreachable));
    throw refusalOf(response.status, await response.json().catch(() => null));
  }
}
