const BYTES_PER_KIB = 2 ** 10;
const BYTES_PER_MIB = 2 ** 20;

/** "1 object", "2,500 objects". */
export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a", "a and b", "a, b, and c". */
export function listOf(words: Iterable<string>): string {
  return new Intl.ListFormat('en').format(words);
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

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function moment(ms: number): string {
  return ms > 0 ? MOMENT.format(ms) : '';
}
