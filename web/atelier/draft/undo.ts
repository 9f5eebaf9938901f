import type { Change } from '../world/changes.ts';

export const MAX_STEPS = 200;
/** In each list. The newest step is kept whatever its size. */
export const MAX_CHANGES = 30_000;

export interface Step {
  /** As in "Undo: Move wall". */
  label: string;
  /** What taking the step does. */
  changes: Change[];
}

export type Direction = 'undo' | 'redo';
/** The step that is taken next is last in each. */
export type UndoLists = Record<Direction, Step[]>;

export const NO_STEPS: UndoLists = { undo: [], redo: [] };

function pushed(steps: Step[], step: Step): Step[] {
  let room = MAX_CHANGES - step.changes.length;
  const tooOld = steps.findLastIndex(({ changes }, i) => {
    room -= changes.length;
    return room < 0 || steps.length - i >= MAX_STEPS;
  });
  return [...steps.slice(tooOld + 1), step];
}

export function recorded({ undo }: UndoLists, step: Step): UndoLists {
  return { undo: step.changes.length > 0 ? pushed(undo, step) : undo, redo: [] };
}

/** Takes a list's last step. The other list gets `wayBack`, the changes that reverse what that really did. */
export function taken(lists: UndoLists, direction: Direction, wayBack: Change[]): UndoLists {
  const step = lists[direction].at(-1);
  const other = direction === 'undo' ? 'redo' : 'undo';
  const next = { ...lists, [direction]: lists[direction].slice(0, -1) };
  if (step && wayBack.length > 0) next[other] = pushed(lists[other], { label: step.label, changes: wayBack });
  return next;
}
