import { execFileSync } from 'node:child_process';
import { reservePort } from '../../tests/browser/support/ports.ts';
import { Child, until } from './child.ts';
import { inRepository, scratchFolder } from './paths.ts';

/** A PostgreSQL server with its default settings, on loopback. */
export class Postgres implements AsyncDisposable {
  readonly url: string;
  readonly process: Child;
  readonly #scratch = scratchFolder();

  private constructor(port: number) {
    this.url = `postgresql://darkwind@127.0.0.1:${port}/postgres`;
    const words = [process.env.DW_ENVIRONMENT ?? '', this.#scratch.path, port];
    this.process = new Child('any', inRepository('tests/support/postgres.sh'), words);
  }

  static async start(): Promise<Postgres> {
    const postgres = new Postgres(await reservePort());
    await until('PostgreSQL is up', async () => {
      postgres.process.checkRunning();
      return postgres.process.complaints().includes('ready to accept connections');
    });
    return postgres;
  }

  walBytes(): number {
    const query = "SELECT pg_current_wal_insert_lsn() - '0/0'";
    return Number(execFileSync('psql', [this.url, '--no-psqlrc', '--tuples-only', '--command', query]));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.process.end('SIGQUIT');
    this.#scratch[Symbol.dispose]();
  }
}
