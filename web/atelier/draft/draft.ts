import { ApiError } from '../../common/api.ts';
import { Store } from '../../common/store.ts';
import type { Choices, Clash, MergeRequest, Revision, Signature, Stamp } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import {
  applyChanges,
  type Change,
  changesBetween,
  expectedBy,
  findsObjectsAsExpected,
  missingPlace,
} from '../world/changes.ts';
import { equal, reusing } from '../world/json.ts';
import type { Renames } from '../world/prefabs.ts';
import { entityIds, type World } from '../world/world.ts';
import { giveWay } from './namesakes.ts';
import { type Base, type DraftState, isSameSave } from './state.ts';
import { type Direction, recorded, type Step, taken, type UndoLists } from './undo.ts';

/** How often a save is merged and tried again while others keep saving first. */
const MAX_SAVE_ATTEMPTS = 5;

/** Why two versions had to be merged. */
export type Occasion = { type: 'save' } | { type: Direction | 'open' | 'typing'; label: string };

export interface DraftHost {
  /** Null leaves everything as it is. */
  settle(clashes: Clash[], occasion: Occasion): Promise<Choices | null>;
  /** Someone else's save is now part of the draft, which was on `before` until then. */
  tookIn(saved: Stamp, renames: Renames, before: Revision): void;
}

type Server = Pick<Authoring, 'draft' | 'save' | 'merge'>;

/** One creator's working copy. Edits take effect at once; whatever needs the server waits its turn in one queue. */
export class Draft {
  readonly state: Store<DraftState>;
  /** Between the unsaved work and the latest save, which has therefore not been taken in. */
  readonly clashes = new Store<Clash[]>([]);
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

  /** Undoes or redoes one step. Gives it with the changes that this made, or null if none was taken. */
  step(direction: Direction): Promise<Step | null> {
    return this.#inTurn(async () => {
      const { world, steps } = this.state.get();
      const step = steps[direction].at(-1);
      if (!step) return null;
      const lost = missingPlace(world, step.changes);
      if (lost !== undefined) {
        this.#set({ steps: taken(steps, direction, []) });
        throw new Error(`“${step.label}” was skipped: the place “${lost}” is gone. History can restore it.`);
      }
      const next = await this.#carryOut(world, step.changes, { type: direction, label: step.label });
      if (!next) return null;
      if (this.world !== world) throw new Error(`The draft changed during the ${direction}. Try it again.`);
      this.#set({ world: next, steps: taken(steps, direction, changesBetween(next, world)) });
      return { label: step.label, changes: changesBetween(world, next) };
    });
  }

  /** Makes the changes that lead from `base` to `other`, as one edit. False if a clash was left unsettled. */
  mergeIn(
    label: string,
    base: World,
    other: World,
    occasion: Occasion | null = { type: 'open', label },
  ): Promise<boolean> {
    return this.#inTurn(async () => {
      for (let { world } = this; ; { world } = this) {
        const merged = await this.#merge({ base, mine: other, theirs: world }, occasion);
        if (Array.isArray(merged)) return false;
        if (this.world !== world) continue;
        this.edit(label, () => reusing(world, merged));
        return true;
      }
    });
  }

  /** Null if nothing was left to save, or a clash was left unsettled. */
  save(signature: Signature): Promise<Revision | null> {
    return this.#inTurn(async () => {
      for (let attempt = 1; ; attempt++) {
        const { base, world, unsaved } = this.state.get();
        if (unsaved.length === 0) return null;
        try {
          const saved = await this.#server.save(base, world, signature);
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
    return this.#inTurn(async () => isSameSave(this.state.get().base, known) || this.#takeIn(onClash));
  }

  async #takeIn(onClash: 'ask' | 'wait'): Promise<boolean> {
    const head = await this.#server.draft();
    for (;;) {
      const before = this.state.get();
      if (isSameSave(head, before.base)) return true;
      const { world, steps, renames } = giveWay(before, head.document);
      const sides = { base: before.base.document, mine: world, theirs: head.revision };
      const occasion: Occasion | null = onClash === 'ask' ? { type: 'save' } : null;
      const merged = before.unsaved.length > 0 ? await this.#merge(sides, occasion) : head.document;
      // An edit that was made meanwhile is not in this merge.
      if (this.state.get() !== before) continue;
      this.clashes.set(Array.isArray(merged) ? merged : []);
      if (Array.isArray(merged)) return false;
      const document = reusing(before.base.document, head.document);
      this.#set({ base: { ...head, document }, world: reusing(before.world, merged), steps });
      // One that only an undo step holds is nothing to tell of.
      const present = entityIds(before.world);
      this.#host.tookIn(head, new Map([...renames].filter(([id]) => present.has(id))), before.base);
      return true;
    }
  }

  async #carryOut(world: World, changes: Change[], occasion: Occasion): Promise<World | null> {
    const wanted = applyChanges(world, changes);
    if (findsObjectsAsExpected(world, changes)) return wanted;
    const expected = expectedBy(world, changes);
    if (changesBetween(expected, world).length === 0) return wanted;
    const merged = await this.#merge({ base: expected, mine: wanted, theirs: world }, occasion);
    return Array.isArray(merged) ? null : reusing(world, merged);
  }

  /** Gives the clashes instead, if there is no occasion to ask about them or no answer. */
  async #merge(sides: MergeRequest, occasion: Occasion | null): Promise<World | Clash[]> {
    const { document, clashes } = await this.#server.merge(sides);
    if (clashes.length === 0) return document;
    const choices = occasion && (await this.#host.settle(clashes, occasion));
    return choices ? this.#merge({ ...sides, choices: { ...sides.choices, ...choices } }, occasion) : clashes;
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
