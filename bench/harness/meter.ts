import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';

export interface Answer {
  path: string;
  status: number;
  /** Names the content, for a file. */
  etag: string | undefined;
  /** Of its body, as it was sent. */
  bytes: number;
}

export interface Traffic {
  /** All that the browser was sent over TCP: headers, compressed bodies and the room's socket. */
  bytes: number;
  answers: Answer[];
}

/** Stands between a browser and the server, where it sees what the browser's cache and workers really ask for. */
export class Meter implements Disposable {
  url = '';
  readonly #target: URL;
  readonly #http = createServer((incoming, outgoing) => void this.#pass(incoming, outgoing));
  #sockets: Socket[] = [];
  #answers: Answer[] = [];
  #ration: { bytes: number; over?: Promise<unknown> } = { bytes: Number.POSITIVE_INFINITY };

  private constructor(target: string) {
    this.#target = new URL(target);
    this.#http.on('connection', (socket) => this.#sockets.push(socket));
    this.#http.on('upgrade', (incoming, socket) => this.#tunnel(incoming, socket));
  }

  static async before(target: string): Promise<Meter> {
    const meter = new Meter(target);
    await once(meter.#http.listen(0, '127.0.0.1'), 'listening');
    meter.url = `http://127.0.0.1:${(meter.#http.address() as AddressInfo).port}`;
    return meter;
  }

  read(): Traffic {
    return { bytes: this.#sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0), answers: [...this.#answers] };
  }

  /** Once so many bytes have been sent, further requests wait until `work` is over. */
  within<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    const working = work();
    this.#ration = { bytes, over: Promise.allSettled([working]) };
    return working;
  }

  reset(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets = [];
    this.#answers = [];
  }

  [Symbol.dispose](): void {
    this.reset();
    this.#http.close();
  }

  async #pass(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    if (this.read().bytes > this.#ration.bytes) await this.#ration.over;
    const { method, headers, url: path = '' } = incoming;
    const onward = request(this.#target, { method, headers, path }, (answer) => {
      const status = answer.statusCode ?? 502;
      const noted = { path, status, etag: answer.headers.etag, bytes: 0 };
      this.#answers.push(noted);
      answer.on('data', ({ length }: Buffer) => (noted.bytes += length));
      answer.pipe(outgoing.writeHead(status, answer.headers));
    });
    incoming.pipe(onward).on('error', () => outgoing.destroy());
  }

  #tunnel({ url, headers }: IncomingMessage, browser: Duplex): void {
    const room = connect(Number(this.#target.port), this.#target.hostname);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    room.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    browser.pipe(room).pipe(browser);
    for (const end of [room, browser]) {
      end.on('error', () => end.destroy()).on('close', () => (end === room ? browser : room).destroy());
    }
  }
}
