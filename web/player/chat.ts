import type { Neighbor } from '../bridge/messages.ts';
import { recallForTab, rememberForTab } from '../common/memory.ts';
import { Store } from '../common/store.ts';
import { asOneLine } from '../common/text.ts';
import type { Session } from './session.ts';

export const MAX_CHAT_CHARACTERS = 280;
export const LINE_LIFETIME_MS = 14_000;
const MAX_LINES = 100;
const MAX_FRESH_LINES = 5;
/** Past this, a new line stays in the field. */
const MAX_UNSENT_LINES = 32;
const BUBBLE_MS = 4000;
const BUBBLE_MS_PER_CHARACTER = 50;
const UNSENT_KEY = 'unsentChat';

export interface ChatLine {
  id: number;
  /** Null for what the world told, which is kept here to be read again. */
  from: string | null;
  player?: number;
  /** The name of whom it was whispered to. */
  to?: string;
  /** Nobody's words, but what `from` did. */
  isDeed?: boolean;
  text: string;
  own: boolean;
  /** It shows while the chat is closed too. */
  fresh: boolean;
}

/** A line of the player's that the room has not passed on. */
export interface UnsentLine {
  id: number;
  text: string;
  /** For a whisper. */
  to: Neighbor | null;
  /** Null while it is on its way. */
  problem: string | null;
}

/** What has been said since the page loaded, and what the player is about to say. */
export class Chat {
  readonly lines = new Store<ChatLine[]>([]);
  /** They outlast a reload. */
  readonly unsent = new Store<UnsentLine[]>([]);
  /** It outlasts closing the chat. */
  readonly draft = new Store('');
  /** Whom the player whispers to, until they say otherwise. */
  readonly to = new Store<Neighbor | null>(null);
  /** By player, what each has just said to all. */
  readonly bubbles = new Store<ReadonlyMap<number, { text: string }>>(new Map());

  readonly #session: Session;
  #nextId = 0;

  constructor(session: Session) {
    this.#session = session;
    const kept = recallForTab(UNSENT_KEY);
    const problem = 'the page was reloaded';
    // A line for everyone is kept as its text alone.
    const restore = (line: string | UnsentLine): UnsentLine => ({
      ...(typeof line === 'string' ? { text: line, to: null } : line),
      id: this.#nextId++,
      problem,
    });
    if (Array.isArray(kept)) this.unsent.set(kept.map(restore));
    session.onNews((news) => {
      if (news.kind === 'unsent') {
        this.unsent.set(
          this.unsent.get().map((line) => (line.id === news.line ? { ...line, problem: news.text } : line)),
        );
      }
      if (news.kind === 'chat' && news.line !== undefined) this.discard(news.line);
      if (news.kind === 'chat') {
        const { player, from, to, text, own } = news;
        this.#add({ player, from, to: to?.name, text, own, fresh: true });
        if (!to) this.#showBubble(player, text);
      }
      if (news.kind === 'told' || news.kind === 'hint') this.#note(news.text);
      if (news.kind === 'joined' || news.kind === 'left') {
        this.#add({ from: news.text, text: `${news.kind}.`, isDeed: true, own: false, fresh: true });
      }
    });
    let read = '';
    session.status.subscribe(() => {
      const { speaker = '', text = '' } = session.status.get()?.dialogue ?? {};
      if (text && text !== read) this.#note(speaker ? `${speaker}: ${text}` : text);
      read = text;
    });
  }

  /** False when there is no room to hear it; the draft is then kept. */
  sendDraft(): boolean {
    const text = asOneLine(this.draft.get());
    if (text && this.#session.status.get()?.phase !== 'playing') return false;
    if (text && this.unsent.get().length === MAX_UNSENT_LINES) return false;
    if (text) this.#send(text, this.to.get());
    this.draft.set('');
    return true;
  }

  sendAgain(id: number): void {
    const line = this.unsent.get().find((unsent) => unsent.id === id);
    if (!line?.problem) return;
    this.discard(id);
    this.#send(line.text, line.to);
  }

  discard(id: number): void {
    this.#keep(this.unsent.get().filter((line) => line.id !== id));
  }

  /** What a player who has been blocked had said. */
  forget(player: number): void {
    this.lines.set(this.lines.get().filter((line) => line.player !== player));
    this.#dropBubble(player);
  }

  #showBubble(player: number, text: string): void {
    const bubble = { text };
    this.bubbles.set(new Map(this.bubbles.get()).set(player, bubble));
    setTimeout(
      () => this.bubbles.get().get(player) === bubble && this.#dropBubble(player),
      BUBBLE_MS + text.length * BUBBLE_MS_PER_CHARACTER,
    );
  }

  #dropBubble(player: number): void {
    this.bubbles.set(new Map([...this.bubbles.get()].filter(([id]) => id !== player)));
  }

  #note(text: string): void {
    this.#add({ from: null, text, own: false, fresh: false });
  }

  #send(text: string, to: Neighbor | null): void {
    const id = this.#nextId++;
    this.#session.send({ type: 'chat', text, line: id, to });
    this.#keep([...this.unsent.get(), { id, text, to, problem: null }]);
  }

  #keep(lines: UnsentLine[]): void {
    this.unsent.set(lines);
    try {
      rememberForTab(
        UNSENT_KEY,
        lines.map(({ text, to }) => (to ? { text, to } : text)),
      );
    } catch {
      // Safari refuses history entries that change often. The lines are still on the page.
    }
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
