import { siteUrl } from '../common/site.ts';

export interface SocketEvents {
  opened(): void;
  message(bytes: Uint8Array): void;
  closed(code: number, reason: string): void;
}

/** One WebSocket at a time, to the page's own site. */
export class Socket {
  readonly #events: SocketEvents;
  #socket: WebSocket | null = null;

  constructor(events: SocketEvents) {
    this.#events = events;
  }

  get unsentBytes(): number {
    return this.#socket?.bufferedAmount ?? 0;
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

  /** No event follows. */
  close(): void {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
  }
}
