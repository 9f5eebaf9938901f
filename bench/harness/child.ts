import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Linux reports CPU time in hundredths of a second, whatever its own tick. */
const CLOCK_TICK_MS = 10;
const POLL_MS = 100;
/** For what is being timed. */
export const QUICK_POLL_MS = 2;
const WAIT_LIMIT_MS = 120_000;

function statusField(pid: number | 'self', name: string): string {
  const value = new RegExp(`^${name}:\\s*(.+)$`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  if (!value) throw new Error(`process ${pid} has no ${name}`);
  return value;
}

function userAndSystemMsOf(pid: number): [number, number] {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [user, system] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12);
  return [Number(user) * CLOCK_TICK_MS, Number(system) * CLOCK_TICK_MS];
}

/** A process that has just ended counts for nothing. */
function cpuMsOf(pid: number): number {
  try {
    // In nanoseconds, for a process with one thread. Hundredths of a second would be too coarse for many small ones.
    if (statusField(pid, 'Threads') === '1')
      return Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8'), 10) / 1e6;
    const [user, system] = userAndSystemMsOf(pid);
    return user + system;
  } catch (error) {
    if (existsSync(`/proc/${pid}`)) throw error;
    return 0;
  }
}

const allowedCores = statusField('self', 'Cpus_allowed_list');
const coreNumbers = allowedCores.split(',').flatMap((range) => {
  const [first = 0, last = first] = range.split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
});

/** A server has one core to itself, and its load the upper half of them all. */
const CORES = {
  server: `${coreNumbers[0]}`,
  load: coreNumbers.slice(coreNumbers.length >> 1).join(','),
  any: allowedCores,
};
export type Core = keyof typeof CORES;

/** Looks until `look` gives something. */
export async function until<T>(what: string, look: () => Promise<T | false | undefined>, pollMs = POLL_MS): Promise<T> {
  for (const deadline = Date.now() + WAIT_LIMIT_MS; Date.now() < deadline; await sleep(pollMs)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`gave up waiting until ${what}`);
}

/** A program that the benchmark started. It ends with its scope, or with this process however that ends. */
export class Child implements AsyncDisposable {
  readonly #name: string;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #closed: Promise<unknown>;
  #stdout = '';
  #stderr = '';
  #ended = false;

  constructor(core: Core, program: string, args: (string | number)[]) {
    this.#name = `${basename(program)} ${args[0] ?? ''}`;
    // Each of these replaces itself with the next, so the pid is the program's.
    const launch = ['--pdeathsig', 'KILL', 'taskset', '--cpu-list', CORES[core], program];
    this.#process = spawn('setpriv', [...launch, ...args.map(String)]);
    this.#process.stdout.on('data', (text) => (this.#stdout += text));
    this.#process.stderr.on('data', (text) => (this.#stderr += text));
    this.#process.on('error', (error) => (this.#stderr += error.message));
    this.#closed = new Promise((resolve) => this.#process.on('close', resolve)).then(() => (this.#ended = true));
  }

  /** Other work, which takes half of a core that is wanted. */
  static rival(core: Core): Child {
    return new Child(core, process.execPath, ['--eval', 'while (process.uptime() < 900);']);
  }

  /** Runs a program to its end, and parses what it printed. */
  static async json<T>(program: string, args: (string | number)[], core: Core = 'server'): Promise<T> {
    await using child = new Child(core, program, args);
    return await child.#result();
  }

  /** Waits for it to print this, and gives the pattern's first group. */
  printed(pattern: RegExp): Promise<string> {
    return until(
      `${this.#name} prints ${pattern}`,
      async () => {
        this.checkRunning();
        return pattern.exec(this.#stdout)?.[1];
      },
      QUICK_POLL_MS,
    );
  }

  checkRunning(): void {
    if (this.#ended) throw this.#failure('ended early');
  }

  /** User and system time, of all its threads. */
  cpuMs(): number {
    return cpuMsOf(this.#pid());
  }

  /** Outside the kernel. */
  userMs(): number {
    return userAndSystemMsOf(this.#pid())[0];
  }

  /** Of those that are running now. */
  cpuMsWithChildren(): number {
    const children = readFileSync(`/proc/${this.#pid()}/task/${this.#pid()}/children`, 'utf8').match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + cpuMsOf(Number(child)), this.cpuMs());
  }

  complaints(): string {
    return this.#stderr;
  }

  /** The most that it has had resident. */
  peakMib(): number {
    return Number.parseInt(statusField(this.#pid(), 'VmHWM'), 10) / 1024;
  }

  residentMib(): number {
    return Number.parseInt(statusField(this.#pid(), 'VmRSS'), 10) / 1024;
  }

  openFiles(): number {
    return readdirSync(`/proc/${this.#pid()}/fd`).length;
  }

  threads(): number {
    return Number(statusField(this.#pid(), 'Threads'));
  }

  /** Asks it to end, and parses the last line that it printed. */
  finish<T>(): Promise<T> {
    this.checkRunning();
    this.#process.kill('SIGTERM');
    return this.#result((text) => text.trimEnd().split('\n').at(-1) ?? '');
  }

  async end(signal: NodeJS.Signals): Promise<void> {
    this.#process.kill(signal);
    await this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.end('SIGKILL');
  }

  async #result<T>(select = (text: string): string => text): Promise<T> {
    await this.#closed;
    if (this.#process.exitCode !== 0) throw this.#failure('failed');
    return JSON.parse(select(this.#stdout));
  }

  #pid(): number {
    this.checkRunning();
    if (!this.#process.pid) throw this.#failure('did not start');
    return this.#process.pid;
  }

  #failure(what: string): Error {
    return new Error(`${this.#name} ${what}:\n${this.#stderr.trimEnd()}`);
  }
}
