import { useSyncExternalStore } from 'preact/compat';

/** A value that plain code sets and components follow. */
export class Store<T> {
  readonly #listeners = new Set<() => void>();
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  readonly get = (): T => this.#value;

  /** Returns what ends the subscription. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  set(value: T): void {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }
}

export function nextChange(...stores: Pick<Store<unknown>, 'subscribe'>[]): Promise<void> {
  return new Promise((resolve) => {
    const ends = stores.map((store) =>
      store.subscribe(() => {
        for (const end of ends) end();
        resolve();
      }),
    );
  });
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Renders again only when that part of the value is another. */
export function useStorePart<T, Part>(store: Store<T>, partOf: (value: T) => Part): Part {
  return useSyncExternalStore(store.subscribe, () => partOf(store.get()));
}
