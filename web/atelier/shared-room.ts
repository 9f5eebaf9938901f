import { ApiError, messageOf } from '../common/api.ts';
import { Store } from '../common/store.ts';
import { asSentence } from '../common/text.ts';
import type { ApplyPolicy, Check, Development, Revision } from './answers.ts';
import type { Authoring } from './authoring.ts';
import { nameInWorld, recall, remember } from './memory.ts';
import { repeat } from './repeat.ts';
import { toast } from './ui/messages.ts';

const IDLE_POLL_MS = 1500;
const PREPARING_POLL_MS = 300;

/** Follows the development room, which other creators and `darkwind apply` change too. */
export class SharedRoom {
  /** The last state that the server gave. */
  readonly state = new Store<Development | null>(null);
  /** Whether the saved revision with this hash could be applied. */
  readonly check = new Store<(Check & { hash: string }) | null>(null);
  /** Why the last apply was refused outright, until the draft or the room has changed. */
  readonly refusal = new Store('');
  readonly applying = new Store(false);
  readonly appliesEverySave: Store<boolean>;
  readonly #authoring: Authoring;
  readonly #head: Store<Revision>;
  /** A save that waits for the apply before it to end. */
  #waiting: Revision | null = null;
  #policy: ApplyPolicy & { hash?: string } = {};
  #checked = '';
  #requests = 0;

  constructor(authoring: Authoring, head: Store<Revision>) {
    this.#authoring = authoring;
    this.#head = head;
    const name = nameInWorld('applyOnSave', authoring.worldKey);
    this.appliesEverySave = new Store(recall('local', name) === '1');
    this.appliesEverySave.subscribe(() => remember('local', name, this.appliesEverySave.get() ? '1' : ''));
  }

  follow(): void {
    this.#head.subscribe(() => {
      this.refusal.set('');
      this.#refresh();
    });
    repeat(async () => {
      await this.#refresh();
      return this.#preparing ? PREPARING_POLL_MS : IDLE_POLL_MS;
    });
  }

  /** A remedy stays in force for that revision, so that one for a second obstacle adds to it. */
  async apply(saved: Revision, remedy: ApplyPolicy = {}): Promise<void> {
    const { hash, stragglers, overlap } = this.#policy;
    const earlier = hash === saved.hash && Object.keys(remedy).length > 0 ? { stragglers, overlap } : {};
    const policy = { ...earlier, ...remedy };
    this.#policy = { ...policy, hash: saved.hash };
    this.applying.set(true);
    this.refusal.set('');
    try {
      await this.#authoring.apply(saved, policy);
      await this.#refresh();
    } catch (error) {
      // Trouble that passes says nothing of the room, so the card does not keep it.
      const passes = error instanceof ApiError && [0, 409, 503].includes(error.status);
      if (passes) toast(asSentence(messageOf(error)), 'bad');
      else this.refusal.set(messageOf(error));
    }
    this.applying.set(false);
  }

  /** This creator has saved. */
  saved(revision: Revision): void {
    if (!this.appliesEverySave.get()) return;
    this.#waiting = revision;
    this.#refresh();
  }

  get #preparing(): boolean {
    return this.state.get()?.operation?.state === 'preparing';
  }

  /** The draft's own connection reports a server that is down. */
  async #refresh(): Promise<void> {
    const request = ++this.#requests;
    const state = await this.#authoring.development().catch(() => null);
    if (!state || request !== this.#requests) return;
    if (state.operation?.id !== this.state.get()?.operation?.id) this.refusal.set('');
    this.state.set(state);
    await this.#checkHead(state);
    const waiting = this.#waiting;
    if (!waiting || this.#preparing || this.applying.get()) return;
    this.#waiting = null;
    if (waiting.revision === this.#head.get().revision) await this.apply(waiting);
  }

  /** A refusal is asked about again, since it can depend on where players are. */
  async #checkHead({ active, operation }: Development): Promise<void> {
    const head = this.#head.get();
    const question = `${head.hash} ${active?.hash} ${operation?.id}`;
    if (!active || active.hash === head.hash) return this.check.set(null);
    if (question === this.#checked && this.check.get()?.compatible) return;
    this.#checked = question;
    const check = await this.#authoring.check(head).catch(() => null);
    if (question === this.#checked) this.check.set(check && { ...check, hash: head.hash });
  }
}
