import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';

/** The first byte of a room's message; see engine/protocol/wire.h. */
const MESSAGE_KIND = { inputs: 2, snapshots: 3 };
/** A socket can report these, but nobody may send them. */
const UNSENDABLE_CLOSE_CODES = [1005, 1006];

/** A request for this goes no further, and is left for the test to answer. */
export const STALL_PATH = '/stall';

export type Movement = keyof typeof MESSAGE_KIND;

/** Stands between browsers and the server. It passes everything on, but for the movement that it is told to drop. */
export class LossyProxy {
  url = '';
  dropping: Movement | null = null;
  readonly dropped: Record<Movement, number> = { inputs: 0, snapshots: 0 };
  /** Room sockets relayed so far. One for each player means that nobody had to reconnect. */
  connections = 0;
  readonly stalled: ServerResponse[] = [];
  /** The paths of the requests that have been passed on, and have no answer yet. */
  readonly unanswered: string[] = [];
  /** An answer to this path breaks off after that many bytes. */
  cutting: { path: string; bytes: number } | null = null;
  /** The Range header of each request for it. */
  readonly ranges: (string | undefined)[] = [];

  /** Sends that wait for `releaseRoom`; null while the room's messages pass. */
  #held: (() => void)[] | null = null;
  #refusalCode: number | null = null;
  readonly #target: string;
  readonly #sockets = new WebSocketServer({ noServer: true });
  readonly #http = createServer((incoming, outgoing) =>
    incoming.url === STALL_PATH ? this.stalled.push(outgoing) : this.#pass(incoming, outgoing),
  );

  constructor(target: string) {
    this.#target = target;
    this.#http.on('upgrade', (incoming, socket, head) => this.#upgrade(incoming, socket, head));
  }

  async start(): Promise<void> {
    await once(this.#http.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
  }

  /** Ends every relayed room socket with this code, as the server might. */
  closeSockets(code: number, { andLaterOnes = false } = {}): void {
    if (andLaterOnes) this.#refusalCode = code;
    for (const socket of this.#sockets.clients) socket.close(code);
  }

  /** Holds back all that the room says, in order. */
  holdRoom(): void {
    this.#held = [];
  }

  releaseRoom(): void {
    for (const send of this.#held ?? []) send();
    this.#held = null;
  }

  stop(): void {
    for (const socket of this.#sockets.clients) socket.terminate();
    this.#http.close().closeAllConnections();
  }

  // Host and Origin go through unchanged, as behind any reverse proxy, so the server sees that they agree.
  #pass(incoming: IncomingMessage, outgoing: ServerResponse): void {
    const { method, headers, url = '' } = incoming;
    this.unanswered.push(url);
    outgoing.on('close', () => this.unanswered.splice(this.unanswered.indexOf(url), 1));
    const onward = request(this.#target + url, { method, headers, agent: false }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers);
      if (url !== this.cutting?.path) return void answer.pipe(outgoing);
      this.ranges.push(headers.range);
      void this.#cut(answer, outgoing, this.cutting.bytes);
    });
    incoming.pipe(onward).on('error', () => outgoing.destroy());
  }

  async #cut(answer: IncomingMessage, outgoing: ServerResponse, bytes: number): Promise<void> {
    const body = Buffer.concat(await answer.toArray());
    if (body.length <= bytes) outgoing.end(body);
    // A browser discards what it has yet to hand to the page when a connection breaks.
    else outgoing.write(body.subarray(0, bytes), () => setTimeout(() => outgoing.destroy(), 300));
  }

  #upgrade(incoming: IncomingMessage, socket: Duplex, head: Buffer): void {
    const { host = '', origin } = incoming.headers;
    const room = new WebSocket(this.#target + incoming.url, { origin, headers: { host } });
    room.on('error', () => socket.destroy());
    socket.on('error', () => room.terminate());
    room.on('open', () =>
      this.#sockets.handleUpgrade(incoming, socket, head, (browser) => {
        this.connections++;
        this.#relay(browser, room, 'inputs');
        this.#relay(room, browser, 'snapshots');
        if (this.#refusalCode !== null) browser.close(this.#refusalCode);
      }),
    );
  }

  #relay(from: WebSocket, to: WebSocket, movement: Movement): void {
    from.on('message', (message: Buffer) => {
      if (this.dropping === movement && message[0] === MESSAGE_KIND[movement]) this.dropped[movement]++;
      else if (this.#held && movement === 'snapshots') this.#held.push(() => to.send(message));
      else to.send(message);
    });
    from.on('close', (code, reason) =>
      UNSENDABLE_CLOSE_CODES.includes(code) ? to.terminate() : to.close(code, reason),
    );
    from.on('error', () => to.terminate());
  }
}
