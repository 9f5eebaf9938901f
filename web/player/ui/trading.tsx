// How a trade begins. Its window is downloaded only for a player who has been asked, or has asked.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Trade, TradeStep } from '../../bridge/messages.ts';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { actionLabel, layout } from '../input/labels.ts';
import '../styles/trading.css';
import { keepFocus } from './action-button.tsx';
import { Panel } from './panel.tsx';

interface InvitationProps {
  game: Game;
  trade: Trade;
  /** The key that leads to where it can be answered. */
  shortcut?: string;
}

function Invitation({ game: { session }, trade, shortcut }: InvitationProps): VNode {
  const answer = (kind: 'accept' | 'cancel', label: string): VNode => (
    <button
      class={kind === 'accept' ? 'button primary' : 'button'}
      type="button"
      autofocus={kind === 'accept' && !shortcut}
      onMouseDown={keepFocus}
      onClick={() => session.send({ type: 'trade', step: { kind, trade: trade.id } })}
    >
      {label}
    </button>
  );
  const name = <bdi>{trade.partnerName}</bdi>;
  return (
    <section class="trade-invitation" aria-label="Invitation to trade">
      <p role="status">
        {shortcut && <kbd>{shortcut}</kbd>}{' '}
        {trade.stage === 'invited' ? <>{name} would like to trade.</> : <>You have asked {name} to trade.</>}
      </p>
      <div>
        {trade.stage === 'invited' && answer('accept', 'Accept')}
        {answer('cancel', trade.stage === 'invited' ? 'Decline' : 'Withdraw')}
      </div>
    </section>
  );
}

/** The foot of the satchel. */
export function TradePartners({ game }: { game: Game }): VNode | null {
  const { session, input } = game;
  const status = useStore(session.status);
  if (!status?.hasTrading || session.options.solo) return null;
  const invite = (step: TradeStep): void => {
    session.send({ type: 'trade', step });
    input.panel.set(null);
  };
  const others = status.trade?.stage === 'inviting' ? [] : status.neighbors;
  return (
    <footer class="partners">
      {status.trade && <Invitation game={game} trade={status.trade} />}
      {others.map(({ id, name }) => (
        <button key={id} class="button" type="button" onClick={() => invite({ kind: 'invite', player: id })}>
          <span>
            Trade with <bdi>{name}</bdi>
          </span>
        </button>
      ))}
      {!status.trade && others.length === 0 && <p class="muted">To trade, stand near another traveler.</p>}
    </footer>
  );
}

/** An invitation lies over the world and takes no controls, so that nobody can stop a player by asking. */
export function Trading({ game }: { game: Game }): VNode | null {
  const { session, input, windows } = game;
  const trade = useStore(session.status)?.trade;
  const open = useStore(windows.trade);
  const isInSatchel = useStore(input.panel) === 'satchel';
  const shortcut = actionLabel('satchel', useStore(input.device), useStore(layout));
  const [loaded, setLoaded] = useState<typeof import('./trade-window.tsx') | 'failed'>();
  const id = trade?.id;
  useEffect(() => {
    if (id) import('./trade-window.tsx').then(setLoaded, () => setLoaded('failed'));
  }, [id]);

  if (open && typeof loaded === 'object') return <loaded.TradeWindow key={open.id} game={game} trade={open} />;
  if (open) {
    return (
      <Panel input={input} title="Trade" closeLabel="Cancel">
        <p>{loaded ? 'The trade window could not be downloaded. Reload the page, and try again.' : 'Loading…'}</p>
      </Panel>
    );
  }
  return trade && trade.stage !== 'open' && !isInSatchel ? (
    <Invitation game={game} trade={trade} shortcut={shortcut} />
  ) : null;
}
