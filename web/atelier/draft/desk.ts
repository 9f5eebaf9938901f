// What a tab keeps in the browser: its unsaved work, and its undo and redo lists. A tab writes only to a desk of its
// own, and a new tab takes over the desk of one that has closed. Each world has its own database of them.

import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { askToPersist } from '../../common/browser-storage.ts';
import type { Revision } from '../answers.ts';
import { nameInWorld } from '../memory.ts';
import type { Change } from '../world/changes.ts';
import { announceTab, closedAmong, previousTab } from './tabs.ts';
import type { UndoLists } from './undo.ts';

const DATABASE = 'darkwind.1.atelier';
/** Of closed tabs that left only undo lists. Unsaved work stays until a tab takes it over. */
const MAX_SPARE_DESKS = 16;

export interface Papers {
  /** The site's id. Papers from before there were ids have none. */
  site?: string;
  /** The saved revision that `unsaved` was made on. */
  base: Revision;
  unsaved: Change[];
  steps: UndoLists;
}

interface StoredPapers extends Papers {
  tab: string;
  writtenAt: number;
}

interface Tables extends DBSchema {
  desks: { key: string; value: StoredPapers };
}

export function storageProblem(error: unknown): string {
  const full = error instanceof DOMException && error.name === 'QuotaExceededError';
  return `This browser's storage is ${full ? 'full' : 'blocked'}, so unsaved work and undo will not outlast this tab. Save often.`;
}

export class Desk {
  readonly #database: IDBPDatabase<Tables>;
  readonly #tab: string;
  /** Of closed tabs, the most deserving first: this tab's own before a reload, then unsaved work, then the newest. */
  readonly spares: StoredPapers[];

  private constructor(database: IDBPDatabase<Tables>, tab: string, spares: StoredPapers[]) {
    this.#database = database;
    this.#tab = tab;
    this.spares = spares;
  }

  static async open(worldKey: string): Promise<Desk> {
    askToPersist();
    const database = await openDB<Tables>(nameInWorld(DATABASE, worldKey), 1, {
      upgrade: (created) => created.createObjectStore('desks', { keyPath: 'tab' }),
    });
    const previous = previousTab(worldKey);
    const tab = announceTab(worldKey);
    const closed = await closedAmong(await database.getAllKeys('desks'), previous);
    const rank = (papers: StoredPapers): number => (papers.tab === previous ? 2 : Math.min(papers.unsaved.length, 1));
    const spares = (await Promise.all(closed.map((id) => database.get('desks', id))))
      .filter((papers) => papers !== undefined)
      .sort((a, b) => rank(b) - rank(a) || b.writtenAt - a.writtenAt);
    const stale = spares.filter((papers) => papers.unsaved.length === 0).slice(MAX_SPARE_DESKS);
    await Promise.all(stale.map((papers) => database.delete('desks', papers.tab)));
    return new Desk(
      database,
      tab,
      spares.filter((papers) => !stale.includes(papers)),
    );
  }

  /** False if another new tab got there first. */
  async takeOver(papers: StoredPapers): Promise<boolean> {
    const { store, done } = this.#database.transaction('desks', 'readwrite');
    const move = async (): Promise<boolean> => {
      if ((await store.count(papers.tab)) === 0) return false;
      await Promise.all([store.put({ ...papers, tab: this.#tab }), store.delete(papers.tab)]);
      return true;
    };
    return (await Promise.all([move(), done]))[0];
  }

  async write(papers: Papers): Promise<void> {
    await this.#database.put('desks', { ...papers, tab: this.#tab, writtenAt: Date.now() });
  }
}
