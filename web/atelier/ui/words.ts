const BYTES_PER_KIB = 2 ** 10;
const BYTES_PER_MIB = 2 ** 20;

const NUMBERS = new Intl.NumberFormat('en');

/** "1 object", "2,500 objects". */
export function countOf(count: number, noun: string): string {
  return `${NUMBERS.format(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a", "a and b", "a, b, and c". */
export function listOf(words: Iterable<string>): string {
  return new Intl.ListFormat('en').format(words);
}

/** "2 models and 1 image". */
export function countsOf(things: readonly { kind: string }[]): string {
  const kinds = things.map(({ kind }) => kind);
  return listOf([...new Set(kinds)].map((kind) => countOf(kinds.filter((each) => each === kind).length, kind)));
}

/** One by its id, and more by their number. */
export function namesOf(entities: readonly { id: string }[]): string {
  return entities.length === 1 ? entities[0]?.id || 'the world' : countOf(entities.length, 'object');
}

export function mebibytes(bytes: number): string {
  return `${(bytes / BYTES_PER_MIB).toFixed(2)} MiB`;
}

/** In the unit that suits it. */
export function sizeOf(bytes: number): string {
  return bytes < BYTES_PER_MIB ? `${Math.ceil(bytes / BYTES_PER_KIB)} KiB` : mebibytes(bytes);
}

/** "0.4 s", "2:05". */
export function durationOf(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60
    ? `${Number(seconds.toPrecision(2))} s`
    : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function moment(ms: number): string {
  return ms > 0 ? MOMENT.format(ms) : '';
}
