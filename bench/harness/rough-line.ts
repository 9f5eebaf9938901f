import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A TCP proxy on loopback whose bytes toward the browser come unevenly, and in order. */
export class RoughLine implements Disposable {
  url = '';
  /** Each piece is held back for a random time, up to this. */
  jitterMs = 0;
  #stalledUntil = 0;
  readonly #target: URL;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ noDelay: true }, (browser) => this.#relay(browser));

  private constructor(target: URL) {
    this.#target = target;
  }

  static async before(target: string): Promise<RoughLine> {
    const line = new RoughLine(new URL(target));
    await once(line.#server.listen(0, '127.0.0.1'), 'listening');
    line.url = `http://127.0.0.1:${(line.#server.address() as AddressInfo).port}`;
    return line;
  }

  stall(milliseconds: number): void {
    this.#stalledUntil = performance.now() + milliseconds;
  }

  [Symbol.dispose](): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#server.close();
  }

  #relay(browser: Socket): void {
    const server = connect({ port: Number(this.#target.port), host: this.#target.hostname, noDelay: true });
    let sent = Promise.resolve();
    const later = (act: () => unknown): void => {
      const dueAt = Math.max(performance.now() + Math.random() * this.jitterMs, this.#stalledUntil);
      sent = sent.then(async () => {
        const wait = dueAt - performance.now();
        if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
        act();
      });
    };
    browser.pipe(server).on('data', (bytes) => later(() => browser.write(bytes)));
    server.on('close', () => later(() => browser.end()));
    browser.on('close', () => server.destroy());
    for (const end of [browser, server]) {
      this.#sockets.add(end);
      end.on('error', () => end.destroy()).on('close', () => this.#sockets.delete(end));
    }
  }
}
