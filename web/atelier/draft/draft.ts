import { ApiError } from '../../common/api.ts';
import { Store } from '../../common/store.ts';
import type { Choices, Clash, MergeRequest, Revision, Signature, Stamp } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { applyChanges, type Change, changesBetween, expectedBy, missingPlace } from '../world/changes.ts';
import { equal, reusing } from '../world/json.ts';
import type { World } from '../world/world.ts';
import { giveWay, type Renames } from './namesakes.ts';
import type { Base, DraftState } from './state.ts';
import { type Direction, recorded, taken, type UndoLists } from './undo.ts';

/** How often a save is merged and tried again while others keep saving first. */
const MAX_SAVE_ATTEMPTS = 5;

/** Why two versions had to be merged. */
export type Occasion = { type: 'save'; by: Stamp } | { type: Direction; label: string };

export interface DraftHost {
  /** Null leaves everything as it is. */
  settle(clashes: Clash[], occasion: Occasion): Promise<Choices | null>;
  /** Someone else's save is now part of the draft. */
  tookIn(saved: Stamp, renames: Renames): void;
}

type Server = Pick<Authoring, 'draft' | 'save' | 'merge'>;

/** One creator's working copy. Edits take effect at once; whatever needs the server waits its turn in one queue. */
export class Draft {
  readonly state: Store<DraftState>;
  /** A later save that clashes with the unsaved work, and so has not been taken in. */
  readonly clashing = new Store<Stamp | null>(null);
  readonly #server: Server;
  readonly #host: DraftHost;
  #queue: Promise<unknown> = Promise.resolve();
  #gesture: { token: unknown; from: DraftState; to: DraftState } | null = null;

  constructor(base: Base, unsaved: Change[], steps: UndoLists, server: Server, host: DraftHost) {
    this.state = new Store({ base, world: applyChanges(base.document, unsaved), unsaved, steps });
    this.#server = server;
    this.#host = host;
  }

  get world(): World {
    return this.state.get().world;
  }

  /** Successive edits with the same `gesture`, such as those of one drag, are one step to undo. */
  edit(label: string, edit: (world: World) => World, gesture?: unknown): void {
    const now = this.state.get();
    const world = edit(now.world);
    if (equal(world, now.world)) return;
    const last = this.#gesture;
    const from = gesture !== undefined && last?.token === gesture && last.to === now ? last.from : now;
    this.#set({ world, steps: recorded(from.steps, { label, changes: changesBetween(world, from.world) }) });
    this.#gesture = { token: gesture, from, to: this.state.get() };
  }

  /** Undoes or redoes one step. Gives the changes that this made. */
  step(direction: Direction): Promise<Change[]> {
    return this.#inTurn(async () => {
      const { world, steps } = this.state.get();
      const step = steps[direction].at(-1);
      if (!step) return [];
      const lost = missingPlace(world, step.changes);
      if (lost !== undefined) {
        this.#set({ steps: taken(steps, direction, []) });
        throw new Error(`“${step.label}” was skipped: the place “${lost}” is gone. History can restore it.`);
      }
      const next = await this.#carryOut(world, step.changes, { type: direction, label: step.label });
      if (!next) return [];
      if (this.world !== world) throw new Error(`The draft changed during the ${direction}. Try it again.`);
      this.#set({ world: next, steps: taken(steps, direction, changesBetween(next, world)) });
      return changesBetween(world, next);
    });
  }

  /** Null if nothing was left to save, or a clash was left unsettled. */
  save(signature: Signature): Promise<Revision | null> {
    return this.#inTurn(async () => {
      for (let attempt = 1; ; attempt++) {
        const { base, world, unsaved } = this.state.get();
        if (unsaved.length === 0) return null;
        try {
          const saved = await this.#server.save(base.revision, world, signature);
          this.#set({ base: { ...saved, document: world } });
          return saved;
        } catch (error) {
          const stale = error instanceof ApiError && error.status === 409;
          if (!stale || attempt === MAX_SAVE_ATTEMPTS) throw error;
          if (!(await this.#takeIn('ask'))) return null;
        }
      }
    });
  }

  /** Takes in the latest save, unless that is `known` to be the base already. */
  catchUp(onClash: 'ask' | 'wait', known?: Revision): Promise<boolean> {
    return this.#inTurn(async () => known?.revision === this.state.get().base.revision || this.#takeIn(onClash));
  }

  async #takeIn(onClash: 'ask' | 'wait'): Promise<boolean> {
    const head = await this.#server.draft();
    for (;;) {
      const before = this.state.get();
      if (head.revision === before.base.revision) return true;
      const { world, steps, renames } = giveWay(before, head.document);
      const sides = { base: before.base.revision, mine: world, theirs: head.revision };
      const occasion: Occasion | null = onClash === 'ask' ? { type: 'save', by: head } : null;
      const merged = before.unsaved.length > 0 ? await this.#merge(sides, occasion) : head.document;
      this.clashing.set(merged ? null : head);
      if (!merged) return false;
      // An edit that was made meanwhile is not in this merge.
      if (this.state.get() !== before) continue;
      const document = reusing(before.base.document, head.document);
      this.#set({ base: { ...head, document }, world: reusing(before.world, merged), steps });
      this.#host.tookIn(head, renames);
      return true;
    }
  }

  async #carryOut(world: World, changes: Change[], occasion: Occasion): Promise<World | null> {
    const expected = expectedBy(world, changes);
    const wanted = applyChanges(world, changes);
    if (changesBetween(expected, world).length === 0) return wanted;
    return reusing(world, await this.#merge({ base: expected, mine: wanted, theirs: world }, occasion));
  }

  /** Null if there are clashes, and no occasion to ask about them or no answer. */
  async #merge(sides: MergeRequest, occasion: Occasion | null): Promise<World | null> {
    const { document, clashes } = await this.#server.merge(sides);
    if (clashes.length === 0) return document;
    const choices = occasion && (await this.#host.settle(clashes, occasion));
    return choices && this.#merge({ ...sides, choices: { ...sides.choices, ...choices } }, occasion);
  }

  #set(parts: Partial<DraftState>): void {
    const next = { ...this.state.get(), ...parts };
    this.state.set({ ...next, unsaved: changesBetween(next.base.document, next.world) });
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }
}
