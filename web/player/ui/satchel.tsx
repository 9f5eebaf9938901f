import type { VNode } from 'preact';
import type { SatchelItem } from '../../bridge/messages.ts';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { Panel } from './panel.tsx';
import { TradePartners } from './trading.tsx';

export function Satchel({ game }: { game: Game }): VNode {
  const { session, input } = game;
  const items = useStore(session.status)?.satchel ?? [];
  const toggle = (item: SatchelItem): void => {
    session.send({ type: 'equip', item: item.id, carried: !item.carried });
    input.panel.set(null);
  };
  return (
    <Panel input={input} title="Satchel" closeLabel="Close">
      {items.length === 0 && <p class="muted">Your satchel is empty. What you take goes in here.</p>}
      {items.map((item) => (
        <div class="item" key={item.id}>
          <span class="item-name">
            {item.name} {item.count !== null && <strong>× {item.count}</strong>}{' '}
            {item.carried && <span class="muted">carried</span>}
          </span>
          {item.equipmentName !== null && (
            <button class="button primary" type="button" autofocus onClick={() => toggle(item)}>
              {item.carried ? 'Stow' : 'Carry'} {item.equipmentName}
            </button>
          )}
        </div>
      ))}
      <TradePartners game={game} />
    </Panel>
  );
}
