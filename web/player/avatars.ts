// The player's own avatar, on the server.
import { type Pass, tokenHeader, withInvitation } from '../bridge/pass.ts';
import { requestJson } from '../common/api.ts';
import type { HeldToken } from '../common/tokens.ts';

/** As in engine/components/characters/avatar.h: it begins the id of an upload, before its file's hash. */
const UPLOAD_MARK = '\t';
/** For the largest file on a slow line, and the server's look at it. */
const UPLOAD_TIMEOUT_MS = 300_000;

export interface Upload {
  /** Null while the player has none. */
  id: string | null;
  maxBytes: number;
  maxTriangles: number;
}

export const isUpload = (id: string): boolean => id.startsWith(UPLOAD_MARK);

export class Uploads {
  constructor(
    private readonly room: string,
    private readonly pass: () => Pass,
  ) {}

  find(): Promise<Upload> {
    return this.ask('GET');
  }

  /** `hold` is given the player's token, which is new for one who has not been in yet. */
  async put(file: File, hold: (token: HeldToken) => Promise<void>): Promise<Upload> {
    await hold(await this.request<HeldToken>('session?resume=1', { method: 'POST' }));
    return this.ask('PUT', file);
  }

  erase(): Promise<Upload> {
    return this.ask('DELETE');
  }

  private async ask(method: string, body?: File): Promise<Upload> {
    const signal = body && AbortSignal.timeout(UPLOAD_TIMEOUT_MS);
    const { sha256, ...limits } = await this.request<Omit<Upload, 'id'> & { sha256: string | null }>('avatar', {
      method,
      ...(body && { body, signal }),
    });
    return { id: sha256 && UPLOAD_MARK + sha256, ...limits };
  }

  private request<T>(route: string, init: RequestInit): Promise<T> {
    const pass = this.pass();
    return requestJson<T>(withInvitation(`/api/rooms/${this.room}/${route}`, pass), {
      ...init,
      headers: tokenHeader(pass),
    });
  }
}
