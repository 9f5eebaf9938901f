import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { isComposing } from '../../common/text.ts';
import { type Chat, type ChatLine, LINE_LIFETIME_MS, MAX_CHAT_CHARACTERS, type UnsentLine } from '../chat.ts';
import type { Game } from '../game.ts';
import { keepFocus } from './action-button.tsx';

const COUNTDOWN_FROM_CHARACTERS = 40;

function Line({ line: { from, to, text, own, isDeed } }: { line: ChatLine }): VNode {
  if (to !== undefined) {
    return (
      <p class="line whisper">
        <small>Whisper {own ? 'to' : 'from'}</small> <bdi class="from">{own ? to : from}</bdi> <bdi>{text}</bdi>
      </p>
    );
  }
  return (
    <p class={from === null ? 'line story' : isDeed ? 'line deed' : 'line'}>
      {from !== null && <bdi class={own ? 'from own' : 'from'}>{from}</bdi>} <bdi>{text}</bdi>
    </p>
  );
}

function Unsent({ chat, line: { id, text, problem } }: { chat: Chat; line: UnsentLine }): VNode {
  const action = (label: string, act: () => void): VNode => (
    <button type="button" onMouseDown={keepFocus} onClick={act}>
      {label}
    </button>
  );
  return (
    <p class={problem ? 'line unsent' : 'line sending'}>
      <bdi>{text}</bdi> <small>{problem ? `Not sent: ${problem}.` : 'Sending…'}</small>
      {problem && (
        <span class="remedies">
          {action('Send again', () => chat.sendAgain(id))}
          {action('Discard', () => chat.discard(id))}
        </span>
      )}
    </p>
  );
}

function Composer({ game: { chat, input } }: { game: Game }): VNode {
  const draft = useStore(chat.draft);
  const to = useStore(chat.to);
  const field = useRef<HTMLInputElement>(null);
  // A phone raises its keyboard only for a focus that comes within the tap.
  useLayoutEffect(() => field.current?.focus(), []);

  const send = (): void => {
    if (chat.sendDraft()) input.panel.set(null);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.repeat && !isComposing(event)) send();
    if (event.key === 'Backspace' && !event.repeat && !draft) chat.to.set(null);
  };
  const left = MAX_CHAT_CHARACTERS - draft.length;
  return (
    <div class="composer">
      {to && (
        <button
          class="button confidant"
          type="button"
          aria-label={`Stop whispering to ${to.name}`}
          onMouseDown={keepFocus}
          onClick={() => chat.to.set(null)}
        >
          <bdi>{to.name}</bdi> ×
        </button>
      )}
      <input
        ref={field}
        type="text"
        aria-label="Message"
        placeholder={to ? 'Whisper…' : 'Say something…'}
        autocomplete="off"
        enterkeyhint="send"
        maxLength={MAX_CHAT_CHARACTERS}
        value={draft}
        onInput={(event) => chat.draft.set(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {left <= COUNTDOWN_FROM_CHARACTERS && <span class="muted">{left}</span>}
      <button class="button primary" type="button" onMouseDown={keepFocus} onClick={send}>
        Send
      </button>
    </div>
  );
}

/** Closed, it shows the latest lines until they fade, and any that were not sent. Open, it shows them all. Alone, it is only a log. */
export function ChatBox({ game }: { game: Game }): VNode {
  const open = useStore(game.input.panel) === 'chat';
  const lines = useStore(game.chat.lines).filter(({ fresh }) => open || fresh);
  const unsent = useStore(game.chat.unsent);
  const { solo } = game.session.options;
  return (
    <section
      class={open ? 'chat open' : 'chat'}
      aria-label={solo ? 'Log' : 'Chat'}
      style={{ '--lifetime': `${LINE_LIFETIME_MS}ms` }}
    >
      <div class="scroller">
        <div class="lines" role="log">
          {lines.map((line) => (
            <Line key={line.id} line={line} />
          ))}
          {solo && open && lines.length === 0 && <p class="line story">Nothing has been said yet.</p>}
          {unsent.map((line) => (
            <Unsent key={line.id} chat={game.chat} line={line} />
          ))}
        </div>
      </div>
      {open && !solo && <Composer game={game} />}
    </section>
  );
}
