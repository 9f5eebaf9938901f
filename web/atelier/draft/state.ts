import type { Revision } from '../answers.ts';
import type { Change } from '../world/changes.ts';
import type { World } from '../world/world.ts';
import type { UndoLists } from './undo.ts';

export type Base = Revision & { document: World };

export interface DraftState {
  /** The saved revision that `world` was made from. */
  base: Base;
  world: World;
  unsaved: Change[];
  steps: UndoLists;
}
