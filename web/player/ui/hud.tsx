import { Backpack, Menu, MessageCircle, Smile } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import type { Game } from '../game.ts';
import { actionLabel, layout } from '../input/labels.ts';
import { PeopleButton } from '../people/people-button.tsx';
import { Audience, MicrophoneButton } from '../voice/microphone-button.tsx';
import { ActionBar } from './action-bar.tsx';
import { ActionButton } from './action-button.tsx';
import { ChatBox } from './chat-box.tsx';
import { Inspector } from './inspector.tsx';
import { Nameplates } from './nameplates.tsx';
import { Offers } from './offers.tsx';
import { Arrival, Passage } from './passage.tsx';
import { TouchControls } from './touch-controls.tsx';
import { Trading } from './trading.tsx';
import { Widgets } from './widgets.tsx';

function Whereabouts({ game }: { game: Game }): VNode | null {
  const status = useStore(game.session.status);
  const { solo, start } = game.session.options;
  if (!status) return null;
  return (
    <div class="whereabouts">
      <h1 aria-live="polite">{status.placeTitle || status.title}</h1>
      {status.phase === 'playing' &&
        (solo ? (
          <p>{start ? 'Trial run, not saved' : 'Playing alone'}</p>
        ) : (
          <PeopleButton game={game} travelers={status.travelers} />
        ))}
    </div>
  );
}

/** One row of the notices, which is shown whole or not at all. */
function Notice({ tone, children }: { tone: string; children: ComponentChildren }): VNode {
  return (
    <div>
      <p class={`notice ${tone}`}>{children}</p>
    </div>
  );
}

/** From the bottom up, so that what matters most is the last to give way. */
function Notices({ game }: { game: Game }): VNode {
  const key = actionLabel('satchel', useStore(game.input.device), useStore(layout));
  const status = useStore(game.session.status);
  const savingProblem = useStore(game.session.savingProblem);
  const newestFirst = useStore(game.notices).toReversed();
  return (
    <div class="notices" role="status">
      {status && status.phase !== 'playing' && (
        <Notice tone="connection">
          <strong>Reconnecting…</strong>
          {status.reason && <small>{asSentence(status.reason)}</small>}
        </Notice>
      )}
      {savingProblem && <Notice tone="warning">{savingProblem}</Notice>}
      {newestFirst.map(({ text, tone, toCarry }) => (
        <Notice key={text} tone={tone}>
          {text}{' '}
          {status?.satchel.some(({ id, carried }) => id === toCarry && !carried) &&
            (key ? (
              <>
                Press <kbd>{key}</kbd> to carry it.
              </>
            ) : (
              'Open it to carry this.'
            ))}
        </Notice>
      ))}
    </div>
  );
}

/** Everything laid over the world. Each part follows its own store, so a frame redraws only the nameplates. */
export function Hud({ game }: { game: Game }): VNode {
  const { session, input } = game;
  const device = useStore(input.device);
  const steering = useStore(input.steering);
  const hasEmotes = (useStore(session.status)?.emotes.length ?? 0) > 0;
  const firstPerson = useStore(input.camera.firstPerson);
  const inspecting = useStore(input.inspecting);
  return (
    <main class={`hud ${device}`}>
      <Nameplates game={game} />
      <Passage session={session} />
      {firstPerson && <div class="aim" />}
      <header>
        <Whereabouts game={game} />
        <MicrophoneButton game={game} />
        <ActionButton input={input} action="chat" icon={MessageCircle} label={session.options.solo ? 'Log' : 'Chat'} />
        {hasEmotes && <ActionButton input={input} action="emotes" icon={Smile} label="Emote" />}
        <ActionButton input={input} action="satchel" icon={Backpack} label="Satchel" />
        <ActionButton input={input} action="menu" icon={Menu} label="Menu" />
      </header>
      <Audience game={game} />
      <div class="board">
        <Widgets session={session} at={['top-left', 'left']} />
        <Widgets session={session} at={['top']} />
        <Widgets session={session} at={['top-right', 'right']} />
      </div>
      <Arrival session={session} />
      <Widgets session={session} at={['center']} />
      <Trading game={game} />
      <Notices game={game} />
      <ChatBox game={game} />
      <Offers game={game} />
      {device === 'touch' && steering && <TouchControls game={game} />}
      {device !== 'touch' && <ActionBar game={game} />}
      {inspecting && <Inspector report={game.report} />}
    </main>
  );
}
