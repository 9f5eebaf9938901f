import assert from 'node:assert/strict';
import type { Clash, Revision } from '../../../web/atelier/answers.ts';
import type { Authoring } from '../../../web/atelier/authoring.ts';
import { Draft, type DraftHost } from '../../../web/atelier/draft/draft.ts';
import { baseOf, papersOf } from '../../../web/atelier/draft/papers.ts';
import { NO_STEPS } from '../../../web/atelier/draft/undo.ts';
import { Editor } from '../../../web/atelier/editor.ts';
import { Store } from '../../../web/common/store.ts';
import { BlindView } from './blind-view.ts';

const SITE = 'the site';

// Toasts would keep the process waiting.
const realTimeout = setTimeout;
Object.assign(globalThis, { setTimeout: (run: () => void, ms: number) => realTimeout(run, ms).unref() });

/** One creator's tab. */
export class Tab {
  editor!: Editor;
  /** Every clash that it has been asked about. */
  readonly asked: Clash[] = [];
  choose = (): 'mine' | 'theirs' => 'mine';
  readonly #authoring: Authoring;

  constructor(authoring: Authoring) {
    this.#authoring = authoring;
  }

  /** Opened again, it is as after a reload. */
  async open(): Promise<this> {
    const papers = this.editor && structuredClone(papersOf(this.editor.draft.state.get(), SITE));
    const host: DraftHost = {
      settle: async (clashes) => {
        this.asked.push(...clashes);
        return Object.fromEntries(clashes.map(({ id }) => [id, this.choose()]));
      },
      tookIn: (_saved, renames) => this.editor.followRenames('entity', renames),
    };
    const head = await this.#authoring.draft();
    const base = papers ? await baseOf(papers, SITE, head, this.#authoring) : head;
    assert.ok(base);
    const draft = new Draft(base, papers?.unsaved ?? [], papers?.steps ?? NO_STEPS, this.#authoring, host);
    const problems = { storageProblem: new Store(''), serverProblem: new Store('') };
    const opened = { site: SITE, draft, head: new Store<Revision>(head), leftovers: 0, ...problems };
    const [hosted] = (await this.#authoring.worlds()).worlds;
    assert.ok(hosted);
    this.editor = new Editor(this.#authoring, await this.#authoring.keyholder(), hosted, opened, '');
    this.editor.stage.open((onEvent) => new BlindView(onEvent));
    return this;
  }
}
