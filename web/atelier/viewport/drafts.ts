import type { EditorEngine } from '../../bridge/editor/editor-engine.ts';
import { ApiError, messageOf } from '../../common/api.ts';
import { abridged, byObjectId, touchedBetween } from '../world/abridging.ts';
import { indexOf, type World } from '../world/world.ts';
import type { Uploads } from './uploads.ts';
import type { Declaration, Fault } from './viewport.ts';

/** Leaves some of the browser's six connections to the panels and the renderer. */
const MAX_PARALLEL_DOWNLOADS = 3;
const RETRY_DELAY_MS = 3000;
const MAX_EXPECTED = 64;

export interface Draft {
  world: unknown;
  place: string;
  version: number;
}

export interface Verdict {
  fault: Fault | null;
  declarations: Declaration[];
}

export interface DraftsOwner {
  /** What it asks of the engine now follows the verdict with no wait for this thread. It may come more than once. */
  sent(draft: Draft): void;
  judged(draft: Draft, verdict: Verdict): Promise<void>;
}

/** What a draft must list if it touches only these objects. */
interface Listing {
  touched: string[];
  listed: [place: string, ids: string[]][];
}

function mayPass(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

/** Has the engine judge one draft at a time. Of those that come meanwhile, only the last is judged. */
export class Drafts {
  #waiting: Draft | null = null;
  /** The last that the engine has found valid. */
  #valid: World | null = null;
  #expected: string[] = [];
  #ahead: (Listing & { valid: World | null }) | null = null;
  #work: Promise<void> | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly editorEngine: EditorEngine,
    private readonly uploads: Uploads,
    private readonly owner: DraftsOwner,
  ) {}

  get busy(): boolean {
    return this.#work !== null;
  }

  /** Resolves once the latest draft has been judged. */
  async settled(): Promise<void> {
    await this.#work;
  }

  offer(draft: Draft): void {
    this.#waiting = draft;
    this.#work ??= this.#judgeAll();
  }

  /** An edit of just these then reaches the engine at once, and is compiled while the panels render. */
  expect(ids: string[]): void {
    this.#expected = ids;
    if (!this.busy) void this.#listAhead();
  }

  async #listingAfter(touched: string[]): Promise<Listing> {
    return { touched, listed: await this.editorEngine.call('listedAfter', touched) };
  }

  async #listAhead(): Promise<void> {
    const valid = this.#valid;
    this.#ahead = { valid, ...(await this.#listingAfter(this.#expected.slice(0, MAX_EXPECTED))) };
  }

  #listedAhead(touched: string[]): Listing | null {
    const ahead = this.#ahead;
    if (!ahead?.valid || ahead.valid !== this.#valid) return null;
    const { places } = ahead.valid;
    const isNew = (id: string): boolean => places.every(({ objects }) => indexOf(objects, id) === undefined);
    const others = touched.filter((id) => !ahead.touched.includes(id));
    return others.every(isNew) ? { touched: [...ahead.touched, ...others], listed: ahead.listed } : null;
  }

  async #judgeAll(): Promise<void> {
    try {
      for (let draft = this.#waiting; draft; draft = this.#waiting) {
        this.#waiting = null;
        await this.#judge(draft);
      }
      void this.#listAhead();
    } finally {
      this.#work = null;
    }
  }

  async #judge(draft: Draft): Promise<void> {
    clearTimeout(this.#retry);
    const world = draft.world as World;
    const failures: unknown[] = [];
    const changed = this.#valid && touchedBetween(this.#valid, world);
    // Any wait here would let the panels render before the engine has begun.
    const listing = changed && (this.#listedAhead(changed) ?? (await this.#listingAfter(changed)));
    const { touched = [], listed = [] } = listing ?? {};
    let verdict: Verdict | null = null;
    if (listed.length > 0) {
      const part = abridged(world, listed, touched);
      verdict = await this.#verdictOnPart(part, touched, draft, failures);
      verdict.fault &&= { ...verdict.fault, path: byObjectId(part, verdict.fault.path) };
    }
    // Only the whole can tell where a clash with what was left out is.
    if (!verdict || verdict.fault?.path.length === 0) verdict = await this.#verdictOn(world, null, draft, failures);
    if (!verdict.fault) this.#valid = world;
    await this.owner.judged(draft, verdict);
    if (failures.some(mayPass)) this.#retry = setTimeout(() => this.offer(draft), RETRY_DELAY_MS);
  }

  /** It seldom needs another file, so the engine is asked for its verdict without waiting to hear of that. */
  async #verdictOnPart(part: World, touched: string[], draft: Draft, failures: unknown[]): Promise<Verdict> {
    const [missing, verdict] = await Promise.all([
      this.editorEngine.call('read', JSON.stringify(part), touched),
      this.#show(draft),
    ]);
    return verdict.fault && missing.length > 0 ? this.#verdictOn(part, touched, draft, failures) : verdict;
  }

  async #verdictOn(world: World, touched: string[] | null, draft: Draft, failures: unknown[]): Promise<Verdict> {
    const missing = await this.editorEngine.call('read', JSON.stringify(world), touched);
    const supplyInTurn = async (): Promise<void> => {
      for (let asset = missing.pop(); asset; asset = missing.pop()) await this.#supply(asset, failures);
    };
    await Promise.all(Array.from({ length: MAX_PARALLEL_DOWNLOADS }, supplyInTurn));
    return this.#show(draft);
  }

  async #show(draft: Draft): Promise<Verdict> {
    const answers = Promise.all([this.editorEngine.call('show', draft.place), this.editorEngine.call('declarations')]);
    this.owner.sent(draft);
    const [fault, declarations] = await answers;
    return { fault, declarations };
  }

  async #supply([sha256, kind]: [string, string], failures: unknown[]): Promise<void> {
    try {
      if (kind === 'script') await this.#loadSandbox();
      const { cooked, fileBytes } = await this.uploads.cooked(kind, sha256);
      await this.editorEngine.call('supply', kind, sha256, cooked, fileBytes);
    } catch (error) {
      failures.push(error);
      await this.editorEngine.call('refuse', kind, sha256, messageOf(error));
    }
  }

  /** The engine runs a script's top level to learn what it declares, so it gets none until it can. */
  async #loadSandbox(): Promise<void> {
    await this.editorEngine.call('loadSandbox').catch((error: unknown) => {
      throw new ApiError(0, messageOf(error));
    });
  }
}
