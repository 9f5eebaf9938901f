import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { PROGRAM } from './paths.ts';
import { reservePort } from './ports.ts';
import type { World } from './world.ts';

export const EDITOR_KEY = 'key-for-the-browser-tests';

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

export function runProgram(words: string[], env = process.env): Promise<Outcome> {
  return new Promise((resolve) => {
    const child = execFile(PROGRAM, words, { env }, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode ?? -1, stdout, stderr }),
    );
  });
}

/** The real program, serving a data folder of its own on loopback. */
export class Server {
  /** Such as `http://127.0.0.1:40123`. It stays the same across restarts. */
  url = '';
  /** All that it has printed. */
  log = '';
  readonly #flags: string[];
  #process: ChildProcess | null = null;

  constructor(dataDir: string, flags: string[]) {
    this.#flags = ['--editor', '--editor-key', EDITOR_KEY, '--data-dir', dataDir, ...flags];
  }

  /** `flags` are for this run. */
  async start(...flags: string[]): Promise<void> {
    this.url ||= `http://127.0.0.1:${await reservePort()}`;
    const child = spawn(PROGRAM, ['serve', '--port', new URL(this.url).port, ...this.#flags, ...flags]);
    this.#process = child;
    const logStart = this.log.length;
    await new Promise<void>((resolve, reject) => {
      const read = (chunk: Buffer): void => {
        this.log += chunk;
        if (/^Play: /m.test(this.log.slice(logStart))) resolve();
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.on('error', reject);
      child.on('close', () => reject(new Error(`The server stopped before it listened:\n${this.log}`)));
    });
  }

  /** As `kill -9` does: it gets no chance to save or to say goodbye. */
  async kill(): Promise<void> {
    const child = this.#process;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }

  /** Runs `darkwind apply` against this server. */
  apply(worldFile: string, ...options: string[]): Promise<Outcome> {
    return runProgram(['apply', worldFile, '--url', this.url, '--editor-key', EDITOR_KEY, ...options]);
  }

  async draft(): Promise<World> {
    return (await this.authoring<{ document: World }>('draft')).document;
  }

  /** As a colleague would. */
  async saveDraft(edit: (world: World) => unknown, author = ''): Promise<{ revision: number; hash: string }> {
    const { revision, document } = await this.authoring<{ revision: number; document: World }>('draft');
    edit(document);
    return this.authoring('draft', 'PUT', { baseRevision: revision, document, author });
  }

  /** Of the document that the development room plays. */
  async liveHash(): Promise<string> {
    return (await this.authoring<{ active: { hash: string } }>('development')).active.hash;
  }

  /** The code that the development room takes from elsewhere. */
  async invitation(): Promise<string> {
    return (await this.authoring<{ code: string }>('development/invitation', 'POST')).code;
  }

  /** Calls a route under /api/authoring/. */
  async authoring<T>(route: string, method = 'GET', body?: unknown): Promise<T> {
    const response = await fetch(`${this.url}/api/authoring/${route}`, {
      method,
      headers: { Authorization: `Bearer ${EDITOR_KEY}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${route}: ${response.status} ${await response.text()}`);
    return response.json();
  }
}
