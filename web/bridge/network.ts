import { requestJson } from '../common/api.ts';
import { type Downloaded, download } from '../common/download.ts';
import { type HeldToken, type Pass, tokenHeader, withInvitation } from './pass.ts';

/** `status` is 0 when no complete response arrived. */
type OnResponse = (id: number, status: number, body: Uint8Array) => void;

/** The engine's HTTP requests, to the page's own site. */
export class Network {
  readonly #onResponse: OnResponse;
  #pass: Pass;
  #wantsNewToken: boolean;
  #hasHadToken = false;

  /** With `anew`, the session is a new one even if the room knows a token of the pass. */
  constructor(onResponse: OnResponse, pass: Pass, anew: boolean) {
    this.#onResponse = onResponse;
    this.#pass = pass;
    this.#wantsNewToken = anew;
  }

  hold(token: HeldToken): void {
    this.#pass = { ...this.#pass, tokens: [token, ...this.#pass.tokens.filter((held) => held.token !== token.token)] };
    this.#wantsNewToken = false;
    this.#hasHadToken = true;
  }

  request(id: number, method: string, path: string): void {
    void this.#fetch(method, path).then(
      ({ status, body }) => this.#onResponse(id, status, new Uint8Array(body)),
      () => this.#onResponse(id, 0, new Uint8Array()),
    );
  }

  async #fetch(method: string, path: string): Promise<Downloaded> {
    if (!path.startsWith('/api/rooms/')) return download(path, { method });
    const isSession = path.endsWith('/session');
    // A room that no longer knows its token may be another site's, served at the same address.
    if (method === 'POST' && this.#hasHadToken) {
      this.#pass = { ...this.#pass, site: (await requestJson<{ id: string }>('/api/site')).id };
    }
    const resume = this.#pass.standsApart ? 'resume=1&join=0' : 'resume=1';
    const target = isSession && !this.#wantsNewToken ? `${path}?${resume}` : path;
    return download(withInvitation(target, this.#pass), { method, headers: tokenHeader(this.#pass) });
  }
}
