/** A download that makes no progress for this long counts as unanswered, and the engine tries again. */
const STALL_TIMEOUT_MS = 30_000;

export interface NetworkEvents {
  opened(): void;
  message(bytes: Uint8Array): void;
  closed(code: number, reason: string): void;
  /** `status` is 0 when no complete response arrived. */
  response(id: number, status: number, body: Uint8Array): void;
}

async function download(method: string, path: string): Promise<{ status: number; body: Uint8Array }> {
  const stall = new AbortController();
  let timer = 0;
  const expectProgress = (): void => {
    clearTimeout(timer);
    timer = self.setTimeout(() => stall.abort(), STALL_TIMEOUT_MS);
  };
  try {
    expectProgress();
    const response = await fetch(path, { method, signal: stall.signal });
    const watched = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, out): void {
        expectProgress();
        out.enqueue(chunk);
      },
    });
    const body = await new Response(response.body?.pipeThrough(watched)).arrayBuffer();
    return { status: response.status, body: new Uint8Array(body) };
  } catch {
    return { status: 0, body: new Uint8Array() };
  } finally {
    clearTimeout(timer);
  }
}

/** One WebSocket at a time, and HTTP requests, to the page's own origin. */
export class Network {
  readonly #events: NetworkEvents;
  #socket: WebSocket | null = null;

  constructor(events: NetworkEvents) {
    this.#events = events;
  }

  open(path: string): void {
    const url = new URL(path, location.origin);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = new WebSocket(url);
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
    void download(method, path).then(({ status, body }) => this.#events.response(id, status, body));
  }
}
