// Keeps a solo journey's bytes in IndexedDB. What they mean is the engine's business.

import type { FromEngine, SoloOptions } from './messages.ts';

const DATABASE = 'darkwind-solo';
const STORE = 'journeys';
/** A browser may leave a request to open unanswered, as when another tab is deleting the database. */
const OPEN_TIMEOUT_MS = 5000;

/** Stored under "SITE/ROOM". One under the room's id alone is from before sites had ids, and is only ever read. */
interface Entry {
  save: Uint8Array;
  /** The tab that opened it last. No other may write. */
  owner: number;
  /** The journey that a new or an imported one last took the place of. The menu leads back to it. */
  putAside?: Uint8Array | undefined;
}

const BLOCKED = 'This browser blocks storage, so your journey is not being saved.';
const FULL = "This browser's storage is full, so your journey is not being saved. Free some space, and saving resumes.";
const TAKEN = 'Your journey is open in another tab, so this one no longer saves it.';

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = (): void => void request.result.createObjectStore(STORE);
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
    setTimeout(reject, OPEN_TIMEOUT_MS);
  });
}

function read(database: IDBDatabase, key: string): Promise<Entry | undefined> {
  return new Promise((resolve, reject) => {
    const request = database.transaction(STORE).objectStore(STORE).get(key);
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

/** Reads and writes in one durable transaction. A change that gives null writes nothing. */
function update(database: IDBDatabase, key: string, change: (entry?: Entry) => Entry | null): Promise<Entry | null> {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, 'readwrite', { durability: 'strict' });
    const store = transaction.objectStore(STORE);
    const found = store.get(key);
    let written: Entry | null = null;
    found.onsuccess = (): void => {
      written = change(found.result);
      try {
        if (written) store.put(written, key);
      } catch (error) {
        reject(error);
      }
    };
    transaction.oncomplete = (): void => resolve(written);
    transaction.onabort = (): void => reject(transaction.error);
  });
}

/** One room's journey, held by this tab. */
export class SaveSlot {
  /** As it was found; empty if there was none. */
  saved: Uint8Array = new Uint8Array();

  readonly #key: string;
  readonly #tellPage: (message: FromEngine) => void;
  readonly #owner = Math.random();
  #database: IDBDatabase | null = null;
  /** Who held it before. It may be written until the claim has been stored, which a full disk delays. */
  #formerOwner: number | undefined;
  #putAside: Uint8Array | undefined;
  #problem: string | null = null;

  private constructor(key: string, tellPage: (message: FromEngine) => void) {
    this.#key = key;
    this.#tellPage = tellPage;
  }

  static async claim(
    { room, pass, anew, imported }: SoloOptions,
    tellPage: (message: FromEngine) => void,
  ): Promise<SaveSlot> {
    const slot = new SaveSlot(`${pass.site}/${room}`, tellPage);
    await slot.#attempt(async () => {
      const database = await openDatabase();
      const unsited = await read(database, room);
      await update(database, slot.#key, (entry = unsited) => {
        // Only a slot that has been read may be written, or a passing fault would cost the journey.
        slot.#database = database;
        slot.#formerOwner = entry?.owner;
        slot.#putAside = anew && entry?.save.length ? entry.save : entry?.putAside;
        if (entry && !anew) slot.saved = entry.save;
        const claimed = { save: slot.saved, owner: slot.#owner, putAside: slot.#putAside };
        // From the first save on, which shows that the file has opened.
        if (imported && slot.saved.length > 0) slot.#putAside = slot.saved;
        return claimed;
      });
      return null;
    });
    if (slot.#putAside) tellPage({ type: 'putAside', save: new Uint8Array(slot.#putAside) });
    return slot;
  }

  /** Never fails: the page is told instead. */
  store(save: Uint8Array): Promise<void> {
    return this.#attempt(async () => {
      if (!this.#database) return BLOCKED;
      const written = await update(this.#database, this.#key, (entry) =>
        !entry || [this.#owner, this.#formerOwner].includes(entry.owner)
          ? { save, owner: this.#owner, putAside: this.#putAside }
          : null,
      );
      return written ? null : TAKEN;
    });
  }

  async #attempt(work: () => Promise<string | null>): Promise<void> {
    const problem = await work().catch((error: unknown) =>
      error instanceof DOMException && error.name === 'QuotaExceededError' ? FULL : BLOCKED,
    );
    if (problem !== this.#problem) this.#tellPage({ type: 'saving', problem });
    this.#problem = problem;
  }
}
