// The HUD that scripts describe. All their text is shown as text.

import type { VNode } from 'preact';
import type { Corner, Widget } from '../../bridge/messages.ts';
import { useStore } from '../../common/store.ts';
import type { Session } from '../session.ts';
import { isWindow } from '../windows.ts';

const NUMBERS = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });
/** Such as 12, 1:05.3 or +2 s. A column that has one is set to the right. */
const FIGURE = /^[+−-]?\d[\d.,:/ ]*\S{0,2}$/;

export function toneOf(color: number | null): { '--tone'?: string } {
  return color === null ? {} : { '--tone': `#${color.toString(16).padStart(6, '0')}` };
}

function describeTime({ kind, value }: Widget): string {
  const seconds = (value % 60).toFixed(kind === 'stopwatch' ? 1 : 0);
  if (kind === 'countdown' && value < 60) return seconds;
  return `${Math.floor(value / 60)}:${value % 60 < 10 ? '0' : ''}${seconds}`;
}

function describeAmount({ value, max }: Widget): string {
  return max === null ? NUMBERS.format(value) : `${NUMBERS.format(value)} / ${NUMBERS.format(max)}`;
}

export function Rows({ rows }: { rows: string[][] }): VNode | null {
  if (rows.length === 0) return null;
  const hasFigures = (column: number): boolean => column > 0 && rows.some((cells) => FIGURE.test(cells[column] ?? ''));
  return (
    <table class="rows">
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} class={hasFigures(column) ? 'figure' : undefined}>
                <bdi>{cell}</bdi>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Reading({ widget }: { widget: Widget }): VNode {
  const { kind, label, text, value, max, rows } = widget;
  if (kind === 'countdown' || kind === 'stopwatch') return <strong role="timer">{describeTime(widget)}</strong>;
  if (kind === 'counter') return <strong key={value}>{describeAmount(widget)}</strong>;
  if (kind === 'bar') {
    return (
      <>
        {max !== null && <strong>{describeAmount(widget)}</strong>}
        <progress aria-label={label} max={max ?? 1} value={Math.max(value, 0)} />
      </>
    );
  }
  return (
    <>
      {text && <p dir="auto">{text}</p>}
      <Rows rows={rows} />
    </>
  );
}

/** Those of some corners, in the order of the corners. */
export function Widgets({ session, at }: { session: Session; at: Corner[] }): VNode | null {
  const hud = useStore(session.status)?.hud.filter((widget) => !isWindow(widget)) ?? [];
  const shown = at.flatMap((corner) => hud.filter((widget) => widget.at === corner));
  if (shown.length === 0) return null;
  return (
    <div class={`widgets ${at[0]}`}>
      {shown.map((widget) => (
        <section key={widget.id} class={`widget is-${widget.kind}`} data-id={widget.id} style={toneOf(widget.color)}>
          {widget.label && <h2 dir="auto">{widget.label}</h2>}
          <Reading widget={widget} />
        </section>
      ))}
    </div>
  );
}
