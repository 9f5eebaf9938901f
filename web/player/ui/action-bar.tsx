import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { gameActionLabel, layout } from '../input/labels.ts';
import { keepFocus } from './action-button.tsx';

/** The world's own actions, with their keys. A touch screen has them beside its jump button instead. */
export function ActionBar({ game: { session, input } }: { game: Game }): VNode | null {
  const actions = useStore(session.status)?.actions ?? [];
  const [device, printed] = [useStore(input.device), useStore(layout)];
  if (actions.length === 0) return null;
  return (
    <div class="action-bar">
      {actions.map((action) => (
        <button
          key={action.id}
          class="button chip"
          type="button"
          aria-label={action.name}
          onMouseDown={keepFocus}
          onClick={() => input.perform(action)}
        >
          <kbd>{gameActionLabel(action, device, printed)}</kbd>
          {action.name}
        </button>
      ))}
    </div>
  );
}
