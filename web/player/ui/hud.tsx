import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import type { Game } from '../game.ts';
import { actionLabel, layout } from '../input/labels.ts';
import type { StartOptions } from '../options.ts';
import type { Session } from '../session.ts';
import { ActionButton } from './action-button.tsx';
import { ChatBox } from './chat-box.tsx';
import { Inspector } from './inspector.tsx';
import { Nameplates } from './nameplates.tsx';
import { Offers } from './offers.tsx';
import { Passage } from './passage.tsx';
import { TouchControls } from './touch-controls.tsx';

function describeCompany({ solo, start }: StartOptions, travelers: number): string {
  if (solo) return start ? 'Trial run, not saved' : 'Playing alone';
  return travelers === 1 ? '1 traveler' : `${travelers} travelers`;
}

function Whereabouts({ session }: { session: Session }): VNode | null {
  const status = useStore(session.status);
  if (!status) return null;
  return (
    <div class="whereabouts">
      <h1 aria-live="polite">{status.placeTitle || status.title}</h1>
      {status.phase === 'playing' && <p>{describeCompany(session.options, status.travelers)}</p>}
    </div>
  );
}

function Connection({ session }: { session: Session }): VNode | null {
  const status = useStore(session.status);
  if (!status || status.phase === 'playing') return null;
  return (
    <p class="notice connection">
      <strong>Reconnecting…</strong>
      {status.reason && <small>{asSentence(status.reason)}</small>}
    </p>
  );
}

function Notices({ game }: { game: Game }): VNode {
  const key = actionLabel('satchel', useStore(game.input.device), useStore(layout));
  const savingProblem = useStore(game.session.savingProblem);
  return (
    <div class="notices" role="status">
      <Connection session={game.session} />
      {savingProblem && <p class="notice warning">{savingProblem}</p>}
      {useStore(game.notices).map(({ text, tone, satchelHint }) => (
        <p key={text} class={`notice ${tone}`}>
          {text}{' '}
          {satchelHint &&
            (key ? (
              <>
                Press <kbd>{key}</kbd> to carry it.
              </>
            ) : (
              'Open it to carry this.'
            ))}
        </p>
      ))}
    </div>
  );
}

/** Everything laid over the world. Each part follows its own store, so a frame redraws only the nameplates. */
export function Hud({ game }: { game: Game }): VNode {
  const { session, input } = game;
  const device = useStore(input.device);
  const steering = useStore(input.steering);
  const inspecting = useStore(input.inspecting);
  return (
    <main class={`hud ${device}`}>
      <Nameplates session={session} />
      <Passage session={session} />
      <header>
        <Whereabouts session={session} />
        {!session.options.solo && <ActionButton input={input} action="chat" label="Chat" />}
        <ActionButton input={input} action="satchel" label="Satchel" />
        <ActionButton input={input} action="menu" label="Menu" />
      </header>
      <Notices game={game} />
      <ChatBox game={game} />
      <Offers game={game} />
      {device === 'touch' && steering && <TouchControls input={input} />}
      {inspecting && <Inspector report={game.report} />}
    </main>
  );
}
