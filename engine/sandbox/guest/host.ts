// The only way out of the sandbox.

/** With one argument it asks the host. With two it evaluates source under a file's name. */
declare const host: ((request: string) => string) & ((source: string, file: string) => unknown);

const { parse, stringify } = JSON;
const REFUSAL = 33; // '!'

/** Takes JSON, or for the requests that every handler makes, lines. A refusal is thrown. */
export function askText(request: string): string {
  const answer = host(request);
  if (answer.charCodeAt(0) === REFUSAL) throw new Error(answer.slice(1));
  return answer;
}

export function ask<Answer = undefined>(request: object): Answer {
  const answer = askText(stringify(request));
  return (answer === '' ? undefined : parse(answer)) as Answer;
}

export function evaluate(source: string, file: string): unknown {
  return host(source, file);
}

/** The innermost line that an error has passed in one of `files`. */
export function locate(error: Error, files: string[]): { file: string; line: number } {
  for (const frame of String(error.stack).split('\n')) {
    const file = files.find((name) => frame.includes(`(${name}`) || frame.includes(`at ${name}`));
    if (file) return { file, line: Number(/:(\d+)(:\d+)?\)?$/.exec(frame)?.[1] ?? 0) };
  }
  return { file: '', line: 0 };
}

/** After a trap, or with no memory left for an error, nothing was thrown. */
function describe(thrown: unknown, files: string[]): object {
  const isError = thrown instanceof Error;
  let message = thrown == null ? '' : typeof thrown === 'string' ? thrown : String(stringify(thrown));
  if (isError) message = thrown.name === 'Error' ? thrown.message || 'Error' : `${thrown.name}: ${thrown.message}`;
  return { message: message.slice(0, 1000).toWellFormed(), ...locate(isError ? thrown : new Error(), files) };
}

/** A guest's main function. It gets a job, or after a failure, a list of what was thrown. */
export function serve(work: (job: string) => void, files: () => string[]): (given: string | [unknown]) => void {
  return (given) => {
    if (typeof given === 'string') work(given);
    else ask(describe(given[0], files()));
  };
}
