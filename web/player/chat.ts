import { Store } from '../common/store.ts';
import { asOneLine } from '../common/text.ts';
import type { Session } from './session.ts';

export const MAX_CHAT_CHARACTERS = 280;
export const LINE_LIFETIME_MS = 14_000;
const MAX_LINES = 100;
const MAX_FRESH_LINES = 5;

export interface ChatLine {
  id: number;
  /** Null for what the world told, which is kept here to be read again. */
  from: string | null;
  text: string;
  own: boolean;
  /** It shows while the chat is closed too. */
  fresh: boolean;
}

/** What has been said since the page loaded, and what the player is about to say. */
export class Chat {
  readonly lines = new Store<ChatLine[]>([]);
  /** It outlasts closing the chat. */
  readonly draft = new Store('');

  readonly #session: Session;
  #nextId = 0;

  constructor(session: Session) {
    this.#session = session;
    session.onNews((news) => {
      if (news.kind === 'chat') this.#add({ from: news.from, text: news.text, own: news.own, fresh: true });
      if (news.kind === 'told') this.#add({ from: null, text: news.text, own: false, fresh: false });
    });
  }

  /** False when there is no room to hear it; the draft is then kept. */
  sendDraft(): boolean {
    const text = asOneLine(this.draft.get());
    if (text && this.#session.status.get()?.phase !== 'playing') return false;
    if (text) this.#session.send({ type: 'chat', text });
    this.draft.set('');
    return true;
  }

  #add(line: Omit<ChatLine, 'id'>): void {
    const id = this.#nextId++;
    this.lines.set([...this.lines.get(), { id, ...line }].slice(-MAX_LINES));
    const crowdedOut = this.lines
      .get()
      .filter(({ fresh }) => fresh)
      .at(-MAX_FRESH_LINES - 1);
    if (crowdedOut) this.#retire(crowdedOut.id);
    if (line.fresh) setTimeout(() => this.#retire(id), LINE_LIFETIME_MS);
  }

  #retire(id: number): void {
    this.lines.set(this.lines.get().map((line) => (line.id === id ? { ...line, fresh: false } : line)));
  }
}
