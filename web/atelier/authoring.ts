import { requestJson } from '../common/api.ts';

export interface Revision {
  revision: number;
  hash: string;
}

export interface Operation {
  id: string;
  state: 'preparing' | 'live' | 'rejected';
  reason: string | null;
  ready: number;
  participants: number;
}

export interface Development {
  /** Null until the shared room has been started. */
  active: Revision | null;
  operation: Operation | null;
  history: { count: number; bytes: number };
}

/** The server's authoring routes. */
export class Authoring {
  readonly #headers: Record<string, string>;

  constructor(editorKey: string) {
    this.#headers = { Authorization: `Bearer ${editorKey}` };
  }

  draft(): Promise<Revision> {
    return requestJson('/api/authoring/draft', { headers: this.#headers });
  }

  development(): Promise<Development> {
    return requestJson('/api/authoring/development', { headers: this.#headers });
  }

  async apply(saved: Revision): Promise<void> {
    await requestJson('/api/authoring/development', {
      method: 'POST',
      headers: { ...this.#headers, 'Content-Type': 'application/json' },
      body: JSON.stringify({ baseRevision: saved.revision, baseHash: saved.hash }),
    });
  }
}
