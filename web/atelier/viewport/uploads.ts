import { ApiError, refusalOf } from '../../common/api.ts';
import { siteUrl } from '../../common/site.ts';
import type { AssetFile, FileSource } from '../../render/scene/files.ts';

const COOKED_TIMEOUT_MS = 120_000;

/** The draft's assets, which only a creator may download. */
export class Uploads implements FileSource {
  constructor(
    readonly root: string,
    readonly headers: Record<string, string>,
  ) {}

  path({ kind, asset, file }: AssetFile): string {
    return `${this.root}assets/${asset}?kind=${kind}&derived=${file}`;
  }

  /** Throws an ApiError with the server's explanation. */
  async cooked(kind: string, sha256: string): Promise<{ cooked: Uint8Array; fileBytes: number }> {
    const unreachable = (): never => {
      throw new ApiError(0, 'it could not be downloaded');
    };
    const request: RequestInit = {
      headers: this.headers,
      cache: 'no-store',
      signal: AbortSignal.timeout(COOKED_TIMEOUT_MS),
    };
    const response = await fetch(siteUrl(`${this.root}assets/${sha256}/cooked?kind=${kind}`), request).catch(
      unreachable,
    );
    if (!response.ok) throw refusalOf(response.status, await response.json().catch(() => null));
    const cooked = new Uint8Array(await response.arrayBuffer().catch(unreachable));
    return { cooked, fileBytes: Number(response.headers.get('darkwind-file-bytes')) };
  }
}
