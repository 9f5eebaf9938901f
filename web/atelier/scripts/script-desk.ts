import { ApiError, messageOf } from '../../common/api.ts';
import { Store } from '../../common/store.ts';
import type { Authoring } from '../authoring.ts';
import type { Draft } from '../draft/draft.ts';
import { remembered } from '../remembered.ts';
import { findScript, scriptPath, withScript } from '../world/scripts.ts';
import type { Script } from '../world/world.ts';

/** Of a pause in the typing. The server stores each text that it is sent. */
const PAUSE_MS = 700;
const RETRY_MS = 1500;

/** A script's text that is not yet in the draft, which names texts only by their hashes. */
export interface TypedScript {
  /** As it was when its text was typed over. */
  script: Script;
  text: string;
  /** What the last try to hand it in ran into. */
  trouble?: { kind: 'unsent' | 'refused' | 'clash'; cause: string };
}

export interface OpenScript {
  /** The version that `text` is, or was typed over. */
  script: Script;
  /** Absent until it has been downloaded. */
  text?: string;
  /** Why it has not been. */
  problem?: string;
}

type Server = Pick<Authoring, 'scriptText' | 'storeScript'>;

/** The scripts' texts: the one that is open, and what has been typed, until the draft has it. */
export class ScriptDesk {
  readonly open = new Store<OpenScript | null>(null);
  /** Asks the open script's editor to take the keyboard, and to go to a line if one is given. */
  readonly sought = new Store<{ line?: number } | null>(null);
  readonly typed = new Store<readonly TypedScript[]>([]);
  readonly #server: Server;
  readonly #draft: Draft;
  readonly #texts = new Map<string, Promise<string>>();
  #queue: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #download: ReturnType<typeof setTimeout> | undefined;

  constructor(server: Server, draft: Draft) {
    this.#server = server;
    this.#draft = draft;
    draft.state.subscribe(() => this.#followDraft());
  }

  text(sha256: string): Promise<string> {
    return remembered(this.#texts, sha256, () => this.#server.scriptText(sha256));
  }

  /** Gives its hash. */
  async store(text: string): Promise<string> {
    const sha256 = await this.#server.storeScript(text);
    void remembered(this.#texts, sha256, async () => text);
    return sha256;
  }

  /** By path, as the creator sees them. One that cannot be downloaded is left out. */
  async sources(): Promise<Map<string, string>> {
    const read = async (script: Script): Promise<[string, string][]> => {
      const text = this.typedIn(script)?.text ?? (await this.text(script.sha256).catch(() => undefined));
      return text === undefined ? [] : [[scriptPath(script), text]];
    };
    return new Map((await Promise.all((this.#draft.world.scripts ?? []).map(read))).flat());
  }

  typedIn(script: Script): TypedScript | undefined {
    return this.typed.get().find((typed) => this.#isSame(typed.script, script));
  }

  show(script: Script): void {
    const open = this.open.get();
    if (open && this.#isSame(open.script, script)) return;
    const typed = this.typedIn(script);
    this.open.set({ script: typed?.script ?? script, text: typed?.text });
    this.#followDraft();
  }

  /** The open script's whole text, as it is now. */
  type(text: string): void {
    const open = this.open.get();
    if (open?.text === undefined) return;
    const old = this.typedIn(open.script);
    this.#replace(old, { script: open.script, text, trouble: old?.trouble });
    this.open.set({ script: open.script, text });
    this.#handInAfter(PAUSE_MS);
  }

  /** Takes over what was typed before a reload. */
  resume(typed: readonly TypedScript[]): void {
    this.typed.set(typed);
    if (typed.length > 0) this.#handInAfter(0);
  }

  drop(script: Script): void {
    const open = this.open.get();
    this.#replace(this.typedIn(script), undefined);
    if (!open || !this.#isSame(open.script, script)) return;
    this.open.set({ script: open.script });
    this.#followDraft();
  }

  /** Puts what has been typed into the draft. Gives the first that could not be. */
  async handIn(onClash: 'ask' | 'wait' = 'wait'): Promise<TypedScript | undefined> {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(async () => {
      for (const { script } of this.typed.get()) await this.#handInOne(script, onClash);
    });
    await this.#queue;
    if (this.typed.get().some(({ trouble }) => trouble?.kind === 'unsent')) this.#handInAfter(RETRY_MS);
    return this.typed.get().find(({ trouble }) => trouble);
  }

  async #handInOne(script: Script, onClash: 'ask' | 'wait'): Promise<void> {
    const typed = this.typedIn(script);
    if (!typed) return;
    let trouble: TypedScript['trouble'];
    try {
      const next = { ...typed.script, sha256: await this.store(typed.text) };
      if (!this.typedIn(script)) return;
      if (await this.#takeIn(typed.script, next, onClash)) return this.#settle(next, typed.text);
      trouble = { kind: 'clash', cause: 'the same lines have been changed while you typed' };
    } catch (error) {
      const isRefused = error instanceof ApiError && [400, 413, 422].includes(error.status);
      trouble = { kind: isRefused ? 'refused' : 'unsent', cause: messageOf(error) };
    }
    const latest = this.typedIn(script);
    if (latest) this.#replace(latest, { ...latest, trouble });
  }

  /** False if the script has become something else meanwhile, and the two clash. */
  async #takeIn(before: Script, after: Script, onClash: 'ask' | 'wait'): Promise<boolean> {
    const { world } = this.#draft;
    const now = findScript(world, before) ?? before;
    const label = `Edit ${now.id}`;
    if (now.sha256 === before.sha256) {
      // All that is typed in one script between two other edits is one step to undo.
      this.#draft.edit(label, () => withScript(world, after), `typing ${now.id}`);
      return true;
    }
    const occasion = onClash === 'ask' ? ({ type: 'typing', label } as const) : null;
    return this.#draft.mergeIn(label, withScript(world, before), withScript(world, after), occasion);
  }

  /** The draft has taken this text. What has been typed since then was typed over it. */
  #settle(script: Script, text: string): void {
    const [latest, open] = [this.typedIn(script), this.open.get()];
    this.#replace(latest, latest && latest.text !== text ? { script, text: latest.text } : undefined);
    if (latest && open && this.#isSame(open.script, script)) this.open.set({ script, text: latest.text });
    this.#followDraft();
  }

  /** Brings the open script up to the draft's, unless something has been typed over it. */
  async #followDraft(): Promise<void> {
    const open = this.open.get();
    if (!open || this.typedIn(open.script)) return;
    const script = findScript(this.#draft.world, open.script);
    if (!script) return this.open.set(null);
    if (script.sha256 === open.script.sha256 && open.text !== undefined)
      return this.open.set(script === open.script ? open : { script, text: open.text });
    const isWanted = (): boolean => this.open.get() === open && findScript(this.#draft.world, script) === script;
    try {
      const text = await this.text(script.sha256);
      if (isWanted()) this.open.set({ script, text });
    } catch (error) {
      if (!isWanted()) return;
      this.open.set({ ...open, problem: messageOf(error) });
      clearTimeout(this.#download);
      this.#download = setTimeout(() => this.#followDraft(), RETRY_MS);
    }
  }

  #isSame(one: Script, other: Script): boolean {
    const idOf = (script: Script): string => (findScript(this.#draft.world, script) ?? script).id;
    return idOf(one) === idOf(other);
  }

  #replace(old: TypedScript | undefined, next: TypedScript | undefined): void {
    if (old || next) this.typed.set([...this.typed.get().filter((each) => each !== old), ...(next ? [next] : [])]);
  }

  #handInAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.handIn(), ms);
  }
}
