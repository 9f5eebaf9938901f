// What the traveler can do where it stands: follow an open dialogue, or else act on what is in reach.

import type { VNode } from 'preact';
import type { DialoguePage } from '../../bridge/messages.ts';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import type { Input } from '../input/input.ts';
import { helpFor, layout } from '../input/labels.ts';
import { ActionButton } from './action-button.tsx';
import { Widgets } from './widgets.tsx';

function Dialogue({ input, dialogue }: { input: Input; dialogue: DialoguePage }): VNode {
  const { speaker, text, page, pages } = dialogue;
  return (
    <section class="dialogue" aria-label="Dialogue">
      {speaker && <h2 dir="auto">{speaker}</h2>}
      <p key={page} class="page" dir="auto">
        {text}
      </p>
      <footer>
        <span class="muted">{pages > 1 && `${page} of ${pages}`}</span>
        {page < pages && <ActionButton input={input} action="leave" label="Leave" />}
        <ActionButton input={input} action="interact" label={page < pages ? 'Next' : 'Close'} />
      </footer>
    </section>
  );
}

/** Until the player has walked. A touch screen shows its stick. */
function FirstSteps({ input }: { input: Input }): VNode | null {
  const [device, hasWalked] = [useStore(input.device), useStore(input.hasWalked)];
  const { Walk, Look, Jump } = helpFor(device, useStore(layout));
  if (hasWalked || device === 'touch') return null;
  return (
    <p class="first-steps">
      {Object.entries({ Walk, Look, Jump }).map(([action, keys]) => (
        <span key={action}>
          {action} <kbd>{keys}</kbd>
        </span>
      ))}
    </p>
  );
}

export function Offers({ game: { session, input } }: { game: Game }): VNode {
  const status = useStore(session.status);
  const isAsked = useStore(input.panel) === 'window';
  const shown = status?.phase === 'playing' && !status.crossing && !isAsked ? status : null;
  return (
    <div class="offers" aria-live="polite">
      {!!shown?.blocked.length && <p class="hint">Something is waiting for a traveler to step clear.</p>}
      {shown && !shown.dialogue && <FirstSteps input={input} />}
      {shown?.dialogue ? (
        <Dialogue input={input} dialogue={shown.dialogue} />
      ) : (
        <div class="prompts">
          {shown?.prompt && <ActionButton input={input} action="interact" label={shown.prompt} />}
          {shown?.otherPrompt && <ActionButton input={input} action="interactOther" label={shown.otherPrompt} />}
        </div>
      )}
      <div aria-live="off" class="beneath">
        <Widgets session={session} at={['bottom']} />
      </div>
    </div>
  );
}
