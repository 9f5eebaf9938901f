import type { Revision } from '../answers.ts';
import type { Change } from '../world/changes.ts';
import type { World } from '../world/world.ts';
import type { UndoLists } from './undo.ts';

export type Base = Revision & { document: World };

/** After a backup has been restored, one number can stand for another document. */
export function isSameSave(one: Revision, other: Revision | undefined): boolean {
  return one.revision === other?.revision && one.hash === other.hash;
}

export interface DraftState {
  /** The saved revision that `world` was made from. */
  base: Base;
  world: World;
  unsaved: Change[];
  steps: UndoLists;
}
