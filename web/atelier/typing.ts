import { Store } from '../common/store.ts';
import type { Path } from './world/json.ts';
import type { Address } from './world/world.ts';

/** One box of the inspector. */
export interface FieldId {
  addresses: readonly Address[];
  path: Path;
  /** Tells apart the boxes of a vector. */
  label: string;
}

/** Text that is in a box, and not yet in the draft. */
export interface Typed extends FieldId {
  text: string;
  /** What the box held before. */
  was: string;
  /** Why the text was not taken. */
  problem?: string;
}

export const keyOf = ({ addresses, path, label }: FieldId): string =>
  JSON.stringify([addresses.map(({ kind, id }) => [kind, id]), path, label]);

/** Keeps what is typed until it is taken or given up, whatever becomes of its box meanwhile. */
export class Typing {
  readonly entries = new Store<readonly Typed[]>([]);
  /** By key, the boxes that are on the screen, and what hands in the text of each. */
  readonly boxes = new Store<ReadonlyMap<string, () => void>>(new Map());

  /** Returns what takes the box off again. */
  show(key: string, handIn: () => void): () => void {
    this.boxes.set(new Map(this.boxes.get()).set(key, handIn));
    return () => this.boxes.set(new Map([...this.boxes.get()].filter(([, other]) => other !== handIn)));
  }

  find(field: FieldId): Typed | undefined {
    return this.entries.get().find((entry) => keyOf(entry) === keyOf(field));
  }

  keep(typed: Typed): void {
    this.entries.set([...this.entries.get().filter((entry) => keyOf(entry) !== keyOf(typed)), typed]);
  }

  drop(field: FieldId): void {
    this.#keepOnly((entry) => keyOf(entry) !== keyOf(field));
  }

  /** Of entities that the creator has deleted. */
  forget(addresses: readonly Address[]): void {
    const isGone = ({ kind, id }: Address): boolean => addresses.some((each) => each.kind === kind && each.id === id);
    this.#keepOnly((entry) => !entry.addresses.every(isGone));
  }

  follow(renamed: (address: Address) => Address): void {
    this.entries.set(this.entries.get().map((entry) => ({ ...entry, addresses: entry.addresses.map(renamed) })));
  }

  /** Gives the first that is left. */
  handIn(): Typed | undefined {
    for (const entry of this.entries.get()) this.boxes.get().get(keyOf(entry))?.();
    return this.entries.get()[0];
  }

  #keepOnly(wanted: (entry: Typed) => boolean): void {
    if (!this.entries.get().every(wanted)) this.entries.set(this.entries.get().filter(wanted));
  }
}
