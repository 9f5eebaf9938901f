import { ask, locate } from './host.ts';

function show(part: unknown): string {
  if (typeof part !== 'object' || part instanceof Error) return String(part);
  try {
    return JSON.stringify(part);
  } catch {
    return '[it holds itself]';
  }
}

/** Gives the guest a `console`, whose lines say which of `files` they came from. */
export function installConsole(files: () => string[]): void {
  const writer =
    (level: string) =>
    (...parts: unknown[]): void =>
      ask({ op: 'log', level, message: parts.map(show).join(' ').toWellFormed(), ...locate(new Error(), files()) });
  const info = writer('info');
  Object.assign(globalThis, {
    console: { log: info, info, debug: info, warn: writer('warn'), error: writer('error') },
  });
}
