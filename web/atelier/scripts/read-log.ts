import type { LoggedLine } from '../answers.ts';
import type { Authoring } from '../authoring.ts';

/** As many as the server keeps. */
const MAX_LINES = 500;

/** The lines that are known, and those that the room has written since. */
export async function readLog(
  server: Pick<Authoring, 'log'>,
  room: string,
  known: readonly LoggedLine[],
): Promise<readonly LoggedLine[]> {
  const last = known.at(-1);
  // A room that opens again counts from 1, so the last line is asked for once more to see that it is still the same.
  const { lines } = await server.log(room, last ? last.number - 1 : 0);
  const goesOn = lines[0]?.number === last?.number && lines[0]?.time === last?.time;
  const added = !last ? lines : goesOn ? lines.slice(1) : (await server.log(room, 0)).lines;
  const fresh = goesOn ? added : added.filter(({ time }) => time > (last?.time ?? 0));
  return fresh.length > 0 ? [...known, ...fresh].slice(-MAX_LINES) : known;
}
