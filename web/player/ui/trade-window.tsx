import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { SatchelItem, Trade, TradeSide } from '../../bridge/messages.ts';
import { clamp } from '../../common/clamp.ts';
import { useStore } from '../../common/store.ts';
import { asSentence, isComposing } from '../../common/text.ts';
import { MAX_CHAT_CHARACTERS } from '../chat.ts';
import type { Game } from '../game.ts';
import '../styles/trade-window.css';
import { Panel } from './panel.tsx';

/** How long the partner's offer must have been on the screen, so that a click meant for the one before misses. */
const STEADY_MS = 1500;
const CHAT_LINES = 2;

interface TradeProps {
  game: Game;
  trade: Trade;
}

/** It counts the lines, since some may be scrolled out of sight. */
function Heading({ verb, side: { lines, confirmed } }: { verb: string; side: TradeSide }): VNode {
  return (
    <h3>
      You {verb} {lines.length > 1 && `${lines.length} things`}{' '}
      {confirmed && <strong class="confirmed">Confirmed</strong>}
    </h3>
  );
}

/** It shows what the player asked for until the room has answered, so that quick presses add up. */
function OwnItem({ game: { session }, trade, item }: TradeProps & { item: SatchelItem }): VNode {
  const offered = trade.own.lines.find((line) => line.item === item.id)?.count ?? 0;
  const refusals = useStore(session.status)?.notice.count;
  const [asked, setAsked] = useState<number | null>(null);
  const [isBlank, setBlank] = useState(false);
  useEffect(() => {
    if (!trade.waiting) setAsked(null);
  }, [trade.waiting, offered, refusals]);

  const held = item.count ?? 1;
  const count = Math.min(asked ?? offered, held);
  const offer = (wanted: number): number => {
    const next = clamp(wanted, 0, held);
    setAsked(next);
    session.send({ type: 'trade', step: { kind: 'offer', trade: trade.id, item: item.id, count: next } });
    return next;
  };
  const type = (field: HTMLInputElement): void => {
    const digits = field.value.replace(/\D/g, '');
    const next = offer(Number(digits));
    setBlank(digits === '');
    field.value = digits && String(next);
  };
  const step = (text: string, label: string, to: number): VNode => (
    <button
      class="button"
      type="button"
      aria-label={label}
      aria-disabled={clamp(to, 0, held) === count}
      onClick={() => offer(to)}
    >
      {text}
    </button>
  );
  return (
    <li class={count > 0 ? 'offered' : ''}>
      <span class="item-name">
        <bdi>{item.name}</bdi>{' '}
        <small>{item.tradable ? item.count !== null && `of ${held.toLocaleString()}` : 'cannot be traded'}</small>
      </span>
      {item.tradable && item.count === null && (
        <button
          class="button"
          type="button"
          aria-label={`${count ? 'Take back' : 'Offer'} ${item.name}`}
          onClick={() => offer(1 - count)}
        >
          {count ? 'Take back' : 'Offer'}
        </button>
      )}
      {item.tradable && item.count !== null && (
        <span class="stepper field">
          {step('−', `One ${item.name} fewer`, count - 1)}
          <input
            type="text"
            inputmode="numeric"
            autocomplete="off"
            aria-label={`How many: ${item.name}`}
            style={{ width: `calc(${Math.max(String(held).length, 3)}ch + 1.2rem)` }}
            value={isBlank && count === 0 ? '' : count}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => type(event.currentTarget)}
            onBlur={() => setBlank(false)}
          />
          {step('+', `One ${item.name} more`, count + 1)}
          {step('All', `All: ${item.name}`, held)}
        </span>
      )}
    </li>
  );
}

/** The window covers the chat, and a trade is haggled over. */
function Talk({ game: { chat }, trade }: TradeProps): VNode {
  const draft = useStore(chat.draft);
  const problem = useStore(chat.unsent).at(-1)?.problem;
  const lines = useStore(chat.lines).filter(({ from, own, isDeed }) => !isDeed && (own || from === trade.partnerName));
  return (
    <div class="talk field">
      <div role="log">
        {lines.slice(-CHAT_LINES).map(({ id, from, text }) => (
          <p key={id}>
            <bdi class="muted">{from}</bdi> <bdi>{text}</bdi>
          </p>
        ))}
        {problem && <p class="bad">Not sent: {problem}.</p>}
      </div>
      <input
        type="text"
        aria-label="Message"
        placeholder="Say something…"
        autocomplete="off"
        enterkeyhint="send"
        maxLength={MAX_CHAT_CHARACTERS}
        value={draft}
        onInput={(event) => chat.draft.set(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.repeat && !isComposing(event) && chat.sendDraft()}
      />
    </div>
  );
}

function useIsSteady({ lines }: TradeSide): boolean {
  const shown = JSON.stringify(lines);
  const [steady, setSteady] = useState(shown);
  useEffect(() => {
    const timer = setTimeout(() => setSteady(shown), STEADY_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return steady === shown;
}

/** The room's last refusal, while the offers are as they were then. The page's notices are behind the window. */
function useRefusal({ game, trade }: TradeProps): string {
  const { count = 0, text = '' } = useStore(game.session.status)?.notice ?? {};
  const last = useRef({ count, terms: 0 });
  if (last.current.count !== count) last.current = { count, terms: trade.terms };
  return last.current.terms === trade.terms ? asSentence(text) : '';
}

function Decision({ game, trade, isSteady }: TradeProps & { isSteady: boolean }): VNode {
  const { id, terms, own, partner } = trade;
  const refusal = useRefusal({ game, trade });
  const isEmpty = own.lines.length + partner.lines.length === 0;
  const isReady = own.confirmed || (isSteady && !isEmpty && !trade.waiting);
  const name = <bdi>{trade.partnerName}</bdi>;
  const advice = (): VNode | string => {
    if (!isSteady) return <>{name} has changed the offer.</>;
    if (refusal) return <span class="bad">{refusal}</span>;
    if (own.confirmed) return <>Waiting for {name} to confirm.</>;
    if (partner.confirmed) return <>{name} has confirmed. It is up to you.</>;
    return 'Nothing changes hands until you have both confirmed.';
  };
  const decide = (): void => {
    if (isReady)
      game.session.send({ type: 'trade', step: { kind: 'confirm', trade: id, terms, confirmed: !own.confirmed } });
  };
  return (
    <div class="decision">
      <p role="status">{advice()}</p>
      <button
        class={own.confirmed ? 'button' : 'button primary'}
        type="button"
        aria-disabled={!isReady}
        data-once
        onClick={decide}
      >
        {own.confirmed ? 'Withdraw' : 'Confirm'}
      </button>
    </div>
  );
}

/** It opens with no button focused, so that a jump that comes too late does nothing. */
export function TradeWindow({ game, trade }: TradeProps): VNode {
  const satchel = useStore(game.session.status)?.satchel ?? [];
  const items = satchel.toSorted((one, other) => Number(other.tradable) - Number(one.tradable));
  const isSteady = useIsSteady(trade.partner);
  return (
    <Panel input={game.input} title={`Trade with ${trade.partnerName}`} closeLabel="Cancel" look="wide">
      <div class="trade" tabIndex={-1} autofocus>
        <section aria-label="You offer">
          <Heading verb="offer" side={trade.own} />
          <ul>
            {items.map((item) => (
              <OwnItem key={item.id} game={game} trade={trade} item={item} />
            ))}
            {items.length === 0 && <li class="muted">Your satchel is empty.</li>}
          </ul>
        </section>
        <section aria-label="You get" class={isSteady ? '' : 'changed'}>
          <Heading verb="get" side={trade.partner} />
          <ul aria-live="polite">
            {trade.partner.lines.map(({ item, name, count, stackable }) => (
              <li key={item} class="offered">
                <bdi class="item-name">{name}</bdi> {stackable && <strong>× {count.toLocaleString()}</strong>}
              </li>
            ))}
            {trade.partner.lines.length === 0 && <li class="muted">Nothing</li>}
          </ul>
        </section>
      </div>
      <Talk game={game} trade={trade} />
      <Decision game={game} trade={trade} isSteady={isSteady} />
    </Panel>
  );
}
