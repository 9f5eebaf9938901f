// A place may have 100,000 objects, of which an edit changes a few. What is made here reads only those again.

import { sharedRun } from './json.ts';

/** A shorter one is read whole in no time. */
const LONG_LIST = 2000;
/** Ids that have ever been in a long list. Past this, they are numbered afresh. */
const MAX_NUMBERED_IDS = 400_000;

/** As sharedRun, backwards from the ends, and no further than `most`. */
function sharedEnd(a: readonly unknown[], b: readonly unknown[], most: number): number {
  let run = 0;
  while (run < most && a[a.length - 1 - run] === b[b.length - 1 - run]) run++;
  return run;
}

/** Gives what maps a list by `compute`, which must depend on the entry alone. While no value changes, that gives one array. */
export function column<Entry, Value>(compute: (entry: Entry) => Value): (list: readonly Entry[]) => readonly Value[] {
  let known: readonly Entry[] = [];
  let values: Value[] = [];

  const edited = (list: readonly Entry[]): Value[] => {
    let next = values;
    for (let at = sharedRun(list, 0, known, 0); at < list.length; at += 1 + sharedRun(list, at + 1, known, at + 1)) {
      const value = compute(list[at] as Entry);
      if (value !== values[at] && next === values) next = values.slice();
      next[at] = value;
    }
    return next;
  };
  const resized = (list: readonly Entry[]): Value[] => {
    const start = sharedRun(list, 0, known, 0);
    const end = sharedEnd(list, known, Math.min(list.length, known.length) - start);
    const between = list.slice(start, list.length - end).map(compute);
    return values.slice(0, start).concat(between, values.slice(known.length - end));
  };

  return (list) => {
    if (list.length < LONG_LIST) return list.map(compute);
    if (list !== known) values = list.length === known.length ? edited(list) : resized(list);
    known = list;
    return values;
  };
}

/** Gives `compute`, which is then run once for each list. */
export function oncePerList<List extends readonly unknown[], Value>(
  compute: (list: List) => Value,
): (list: List) => Value {
  const known = new WeakMap<List, Value>();
  return (list) => {
    if (!known.has(list)) known.set(list, compute(list));
    return known.get(list) as Value;
  };
}

/** `indexes` are in order. */
export function without<Entry>(list: readonly Entry[], indexes: readonly number[]): readonly Entry[] {
  const [first, second] = indexes;
  if (first === undefined) return list;
  if (second === undefined) return list.slice(0, first).concat(list.slice(first + 1));
  let next = 0;
  return list.filter((_, at) => {
    if (at !== indexes[next]) return true;
    next++;
    return false;
  });
}

type Named = { id: string };
type Index = (id: string) => number | undefined;

/** Gives each id a number that lasts, so that a list's index is an array, which is quick to fill. */
class Numbering {
  readonly numbers = new Map<string, number>();
  readonly #numbersOf = column(
    ({ id }: Named) => this.numbers.get(id) ?? this.numbers.set(id, this.numbers.size).size - 1,
  );
  readonly #positionsOf = oncePerList((listed: readonly number[]) => {
    const positions = new Int32Array(this.numbers.size).fill(-1);
    for (let at = 0; at < listed.length; at++) positions[listed[at] as number] = at;
    return positions;
  });

  indexFor(list: readonly Named[]): Index {
    const positions = this.#positionsOf(this.#numbersOf(list));
    return (id) => {
      const at = positions[this.numbers.get(id) ?? -1] ?? -1;
      return at < 0 ? undefined : at;
    };
  }
}

let numbering = new Numbering();

/** Where each id is in a list, which never changes; of two with one id, the later. */
export const indexFor = oncePerList((list: readonly Named[]): Index => {
  if (numbering.numbers.size > MAX_NUMBERED_IDS) numbering = new Numbering();
  if (list.length >= LONG_LIST) return numbering.indexFor(list);
  const positions = new Map(list.map(({ id }, at) => [id, at]));
  return (id) => positions.get(id);
});
