// From a draft to what a desk keeps of it, and back.

import { ApiError } from '../../common/api.ts';
import type { SavedWorld } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { applyChanges, type Change, reversed } from '../world/changes.ts';
import { withAdded } from '../world/edits.ts';
import { placeOf, type World } from '../world/world.ts';
import type { Papers } from './desk.ts';
import { type Base, type DraftState, isSameSave } from './state.ts';

export function papersOf({ base: { revision, hash }, unsaved, steps }: DraftState, site: string): Papers {
  return { site, base: { revision, hash }, unsaved, steps };
}

/** As much of a lost base as a merge needs: the latest save, with what the changes touch as they found it. */
function rebuilt(latest: World, unsaved: Change[]): World {
  const places = new Set(unsaved.flatMap(({ kind, id, place }) => (kind === 'place' ? id : (place ?? []))));
  const gone = [...places].filter((id) => !placeOf(latest, id)).map((id) => ({ id, objects: [] }));
  return applyChanges(withAdded(latest, 'place', gone), reversed(unsaved));
}

/** Null for papers of another site that was once served at this address. */
export async function baseOf(
  papers: Papers,
  site: string,
  head: SavedWorld,
  server: Pick<Authoring, 'revision'>,
): Promise<Base | null> {
  if ((papers.site ?? site) !== site) return null;
  if (isSameSave(head, papers.base)) return head;
  const saved = await server.revision(papers.base.revision).catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  });
  if (saved && isSameSave(saved, papers.base)) return saved;
  // The site has gone back to a backup from before that save.
  return papers.site === site ? { ...papers.base, document: rebuilt(head.document, papers.unsaved) } : null;
}
