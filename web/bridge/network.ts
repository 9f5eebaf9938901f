import { requestJson } from '../common/api.ts';
import { type Downloaded, download } from '../common/download.ts';
import { siteUrl } from '../common/site.ts';
import { type HeldToken, type Pass, tokenHeader, withInvitation } from './pass.ts';

export interface NetworkEvents {
  opened(): void;
  message(bytes: Uint8Array): void;
  closed(code: number, reason: string): void;
  /** `status` is 0 when no complete response arrived. */
  response(id: number, status: number, body: Uint8Array): void;
}

/** One WebSocket at a time, and HTTP requests, to the page's own site. */
export class Network {
  readonly #events: NetworkEvents;
  #socket: WebSocket | null = null;
  #pass: Pass;
  #wantsNewToken: boolean;
  #hasHadToken = false;

  /** With `anew`, the session is a new one even if the room knows a token of the pass. */
  constructor(events: NetworkEvents, pass: Pass, anew: boolean) {
    this.#events = events;
    this.#pass = pass;
    this.#wantsNewToken = anew;
  }

  hold(token: HeldToken): void {
    this.#pass = { ...this.#pass, tokens: [token, ...this.#pass.tokens.filter((held) => held.token !== token.token)] };
    this.#wantsNewToken = false;
    this.#hasHadToken = true;
  }

  open(path: string): void {
    const socket = new WebSocket(siteUrl(path).replace('http', 'ws'));
    socket.binaryType = 'arraybuffer';
    socket.onopen = (): void => this.#events.opened();
    socket.onmessage = (event: MessageEvent<ArrayBuffer>): void => this.#events.message(new Uint8Array(event.data));
    socket.onclose = (event: CloseEvent): void => this.#events.closed(event.code, event.reason);
    this.#socket = socket;
  }

  send(message: Uint8Array<ArrayBuffer>): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  close(): void {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
  }

  request(id: number, method: string, path: string): void {
    void this.#fetch(method, path).then(
      ({ status, body }) => this.#events.response(id, status, new Uint8Array(body)),
      () => this.#events.response(id, 0, new Uint8Array()),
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
