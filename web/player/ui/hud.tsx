import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import type { Action, Input } from '../input/input.ts';
import { actionLabel, layout } from '../input/labels.ts';
import type { Session } from '../session.ts';
import { Inspector } from './inspector.tsx';
import { Nameplates } from './nameplates.tsx';
import { TouchControls } from './touch-controls.tsx';

function ActionButton({ input, action, label }: { input: Input; action: Action; label: string }): VNode {
  const key = actionLabel(action, useStore(input.device), useStore(layout));
  return (
    <button class="button chip" type="button" aria-label={label} onClick={() => input.act(action)}>
      {key && <kbd>{key}</kbd>}
      {label}
    </button>
  );
}

function Whereabouts({ session }: { session: Session }): VNode | null {
  const status = useStore(session.status);
  if (!status) return null;
  return (
    <div class="whereabouts">
      <h1>{status.placeTitle || status.title}</h1>
      {status.phase === 'playing' && <p>{status.travelers === 1 ? '1 traveler' : `${status.travelers} travelers`}</p>}
    </div>
  );
}

function Connection({ session }: { session: Session }): VNode | null {
  const status = useStore(session.status);
  if (!status || status.phase === 'playing') return null;
  return (
    <p class="notice connection" title={status.reason}>
      {status.phase === 'loading' ? 'Catching up with the world…' : 'Reconnecting…'}
    </p>
  );
}

function Notices({ game }: { game: Game }): VNode {
  const key = actionLabel('satchel', useStore(game.input.device), useStore(layout));
  return (
    <div class="notices" role="status">
      <Connection session={game.session} />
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

function Prompt({ game }: { game: Game }): VNode {
  const status = useStore(game.session.status);
  const prompt = status?.phase === 'playing' && status.prompt;
  return <div class="prompt">{prompt && <ActionButton input={game.input} action="interact" label={prompt} />}</div>;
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
      <header>
        <Whereabouts session={session} />
        <ActionButton input={input} action="satchel" label="Satchel" />
        <ActionButton input={input} action="menu" label="Menu" />
      </header>
      <Notices game={game} />
      <Prompt game={game} />
      {device === 'touch' && steering && <TouchControls input={input} />}
      {inspecting && <Inspector report={game.report} />}
    </main>
  );
}
