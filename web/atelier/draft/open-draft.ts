// Ties a draft to the browser's storage and to other creators' saves.

import { ApiError, messageOf } from '../../common/api.ts';
import { Store } from '../../common/store.ts';
import type { Revision, SavedWorld } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { repeat } from '../repeat.ts';
import { Desk, type Papers, storageProblem } from './desk.ts';
import { Draft, type DraftHost } from './draft.ts';
import { NO_STEPS } from './undo.ts';

const RETRY_MS = 1500;

export interface OpenDraft {
  draft: Draft;
  /** The latest save, whoever made it. */
  head: Store<Revision>;
  /** Each is empty while all is well. */
  storageProblem: Store<string>;
  serverProblem: Store<string>;
  /** How many other closed tabs have left unsaved work. */
  leftovers: number;
}

/** Null for papers of another data folder that was once served at this address. */
async function baseOf({ base }: Papers, head: SavedWorld, authoring: Authoring): Promise<SavedWorld | null> {
  try {
    const saved = base.revision === head.revision ? head : await authoring.revision(base.revision);
    return saved.hash === base.hash ? saved : null;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  }
}

async function recover(desk: Desk | null, head: SavedWorld, authoring: Authoring, onFailure: (error: unknown) => void) {
  let found = null;
  let leftovers = 0;
  for (const papers of desk?.spares ?? []) {
    if (found && papers.unsaved.length === 0) break;
    const base = await baseOf(papers, head, authoring);
    if (!base) continue;
    if (found) leftovers++;
    // Papers that cannot be moved can still be read.
    else if ((await desk?.takeOver(papers).catch(onFailure)) !== false) found = { ...papers, base };
  }
  return { base: head, unsaved: [], steps: NO_STEPS, ...found, leftovers };
}

/** Writes are not put off, since a tab can close at any moment; one that is under way takes in those that follow. */
function keepOnDesk(draft: Draft, desk: Desk | null, problem: Store<string>): void {
  let written = draft.state.get();
  let writing = false;
  draft.state.subscribe(async () => {
    if (!desk || writing) return;
    writing = true;
    try {
      while (written !== draft.state.get()) {
        const state = draft.state.get();
        const { revision, hash } = state.base;
        await desk.write({ base: { revision, hash }, unsaved: state.unsaved, steps: state.steps });
        written = state;
      }
      problem.set('');
    } catch (error) {
      problem.set(storageProblem(error));
    }
    writing = false;
  });
  addEventListener('beforeunload', (event) => {
    if (written !== draft.state.get() && draft.state.get().unsaved.length > 0) event.preventDefault();
  });
}

function followSaves({ draft, head, serverProblem }: OpenDraft, authoring: Authoring): void {
  let seen: number | undefined;
  repeat(async () => {
    try {
      const stamp = await authoring.head(seen);
      if (stamp.revision !== head.get().revision) head.set(stamp);
      serverProblem.set('');
      await draft.catchUp('wait', stamp);
      seen = stamp.revision;
      return 0;
    } catch (error) {
      serverProblem.set(messageOf(error));
      seen = undefined;
      return RETRY_MS;
    }
  });
  draft.state.subscribe(() => {
    const { base } = draft.state.get();
    if (base.revision > head.get().revision) head.set(base);
  });
}

export async function openDraft(authoring: Authoring, host: DraftHost): Promise<OpenDraft> {
  const head = await authoring.draft();
  const problem = new Store('');
  const onFailure = (error: unknown): null => {
    problem.set(storageProblem(error));
    return null;
  };
  const desk = await Desk.open().catch(onFailure);
  const { base, unsaved, steps, leftovers } = await recover(desk, head, authoring, onFailure);
  const draft = new Draft(base, unsaved, steps, authoring, host);
  const opened = {
    draft,
    head: new Store<Revision>(head),
    storageProblem: problem,
    serverProblem: new Store(''),
    leftovers,
  };
  keepOnDesk(draft, desk, problem);
  followSaves(opened, authoring);
  return opened;
}
