// Ties a draft to the browser's storage and to other creators' saves.

import { messageOf } from '../../common/api.ts';
import { Store } from '../../common/store.ts';
import type { Revision, SavedWorld } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { repeat } from '../repeat.ts';
import { Desk, storageProblem } from './desk.ts';
import { Draft, type DraftHost } from './draft.ts';
import { baseOf, papersOf } from './papers.ts';
import { isSameSave } from './state.ts';
import { NO_STEPS } from './undo.ts';

const RETRY_MS = 1500;
/** Longer than the pauses of a drag. */
const RECHECK_MS = 200;

export interface OpenDraft {
  /** The site's id. */
  site: string;
  draft: Draft;
  /** The latest save, whoever made it. */
  head: Store<Revision>;
  /** Each is empty while all is well. */
  storageProblem: Store<string>;
  serverProblem: Store<string>;
  /** How many other closed tabs have left unsaved work. */
  leftovers: number;
}

async function recover(
  desk: Desk | null,
  site: string,
  head: SavedWorld,
  authoring: Authoring,
  onFailure: (error: unknown) => void,
) {
  let found = null;
  let leftovers = 0;
  for (const papers of desk?.spares ?? []) {
    if (found && papers.unsaved.length === 0) break;
    const base = await baseOf(papers, site, head, authoring);
    if (!base) continue;
    if (found) leftovers++;
    // Papers that cannot be moved can still be read.
    else if ((await desk?.takeOver(papers).catch(onFailure)) !== false) found = { ...papers, base };
  }
  return { base: head, unsaved: [], steps: NO_STEPS, ...found, leftovers };
}

/** Writes are not put off, since a tab can close at any moment; one that is under way takes in those that follow. */
function keepOnDesk({ draft, site, storageProblem: problem }: OpenDraft, desk: Desk | null): void {
  let written = draft.state.get();
  let writing = false;
  draft.state.subscribe(async () => {
    if (!desk || writing) return;
    writing = true;
    try {
      while (written !== draft.state.get()) {
        const state = draft.state.get();
        await desk.write(papersOf(state, site));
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
      if (!isSameSave(stamp, head.get())) head.set(stamp);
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
  let { base } = draft.state.get();
  let recheck: ReturnType<typeof setTimeout> | undefined;
  draft.state.subscribe(() => {
    const moved = draft.state.get().base !== base;
    base = draft.state.get().base;
    if (moved && base.revision > head.get().revision) head.set(base);
    // The edit may have ended the clash. A failure is the loop's above to report.
    clearTimeout(recheck);
    if (draft.clashes.get().length > 0) recheck = setTimeout(() => draft.catchUp('wait').catch(() => {}), RECHECK_MS);
  });
}

export async function openDraft(authoring: Authoring, site: string, host: DraftHost): Promise<OpenDraft> {
  const head = await authoring.draft();
  const problem = new Store('');
  const onFailure = (error: unknown): null => {
    problem.set(storageProblem(error));
    return null;
  };
  const desk = await Desk.open(authoring.worldKey).catch(onFailure);
  const { base, unsaved, steps, leftovers } = await recover(desk, site, head, authoring, onFailure);
  const draft = new Draft(base, unsaved, steps, authoring, host);
  const opened = {
    site,
    draft,
    head: new Store<Revision>(head),
    storageProblem: problem,
    serverProblem: new Store(''),
    leftovers,
  };
  keepOnDesk(opened, desk);
  followSaves(opened, authoring);
  return opened;
}
