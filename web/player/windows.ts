import type { Trade, Widget } from '../bridge/messages.ts';
import { Store } from '../common/store.ts';
import type { Input } from './input/input.ts';
import type { Session } from './session.ts';

/** Whether it takes the controls. A panel of the room's without buttons, such as a scoreboard, is only looked at. */
export function isWindow({ kind, own, buttons }: Widget): boolean {
  return kind === 'dialogue' || (kind === 'panel' && (own || buttons.length > 0));
}

/** Opens a trade, or else scripts' panels and dialogues, one at a time and the newest first, once nothing else is open. */
export class Windows {
  readonly open = new Store<Widget | null>(null);
  readonly trade = new Store<Trade | null>(null);
  readonly #session: Session;
  readonly #input: Input;
  /** By `order`, those that the player has done with, which the room may not have heard yet. */
  #closed: number[] = [];
  /** The same, for a trade. */
  #cancelled = 0;
  #refusals = 0;

  constructor(session: Session, input: Input) {
    this.#session = session;
    this.#input = input;
    for (const store of [session.status, session.entered]) store.subscribe(() => this.#update());
    input.panel.subscribe(() => (input.panel.get() === 'window' ? this.#update() : this.#close()));
  }

  /** No button closes it, as any choice does a dialogue. */
  press(button: string): void {
    const widget = this.open.get();
    if (!widget) return;
    if (button || widget.own) this.#session.send({ type: 'press', widget: widget.id, button });
    if (button && widget.kind === 'panel') return;
    this.#closed.push(widget.order);
    this.#update();
  }

  #close(): void {
    const trade = this.trade.get();
    if (trade) {
      this.#session.send({ type: 'trade', step: { kind: 'cancel', trade: trade.id } });
      this.#cancelled = trade.id;
    }
    if (this.open.get()) this.press('');
    else this.#update();
  }

  #update(): void {
    const status = this.#session.status.get();
    const windows = status?.hud.filter(isWindow) ?? [];
    // After a refusal, the room may still have one open.
    const isRefused = this.#refusals !== status?.notice.count;
    this.#refusals = status?.notice.count ?? 0;
    this.#closed = this.#closed.filter((order) =>
      windows.some((one) => one.order === order && !(one.own && isRefused)),
    );

    if (isRefused) this.#cancelled = 0;

    const { panel, inWorld } = this.#input;
    const isPlaying = inWorld && status?.phase === 'playing';
    const trade =
      isPlaying && status.trade?.stage === 'open' && status.trade.id !== this.#cancelled ? status.trade : null;
    // A trade is begun from the satchel, which gives way to it.
    if (panel.get() !== null && panel.get() !== 'window' && !(trade && panel.get() === 'satchel')) return;
    const next = isPlaying && !trade ? windows.findLast(({ order }) => !this.#closed.includes(order)) : undefined;
    this.trade.set(trade);
    this.open.set(next ?? null);
    panel.set(trade || next ? 'window' : null);
  }
}
