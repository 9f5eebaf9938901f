import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../common/clamp.ts';
import { axisTicks, type Plot } from './plots.ts';

/** In pixels, like the rest. */
const MARGIN = { left: 34, right: 4, top: 7, bottom: 16 };
const MAX_BAR_WIDTH = 28;
const LETTER_WIDTH = 7.5;
const SHORT_NUMBER = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Where things go in a plot of this size. */
function layOut({ columns, unit }: Plot, width: number, height: number) {
  const highest = Math.max(0, ...columns.map(({ values }) => sum(values)));
  const ticks = axisTicks(highest || (unit === '%' ? 100 : 1));
  const labelWidth = LETTER_WIDTH * Math.max(...columns.map(({ label }) => label.length));
  const band = Math.max(width - MARGIN.left - MARGIN.right, 0) / Math.max(columns.length, 1);
  const span = Math.max(height - MARGIN.top - MARGIN.bottom, 0);
  return {
    ticks,
    band,
    span,
    bar: Math.min(band * 0.75, MAX_BAR_WIDTH),
    labelWidth,
    labelEvery: Math.ceil(labelWidth / band),
    middleOf: (index: number): number => MARGIN.left + (index + 0.5) * band,
    yOf: (value: number): number => MARGIN.top + span * (1 - value / (ticks.at(-1) ?? 1)),
  };
}

interface BarsProps {
  plot: Plot;
  width: number;
  height: number;
  chosen: number | null;
}

function Bars({ plot, width, height, chosen }: BarsProps): VNode {
  const { columns, unit } = plot;
  const { ticks, band, span, bar, labelWidth, labelEvery, middleOf, yOf } = layOut(plot, width, height);
  return (
    <svg width={width} height={height} aria-hidden="true">
      {chosen !== null && (
        <rect class="chosen" x={middleOf(chosen) - band / 2} y={MARGIN.top} width={band} height={span} />
      )}
      {ticks.map((tick) => (
        <g key={tick}>
          <line x1={MARGIN.left} x2={width - MARGIN.right} y1={yOf(tick)} y2={yOf(tick)} />
          <text x={MARGIN.left - 4} y={yOf(tick)} text-anchor="end" dominant-baseline="central">
            {SHORT_NUMBER.format(tick) + unit}
          </text>
        </g>
      ))}
      {columns.map(({ label, values }, index) => (
        <g key={label}>
          {values.map((value, series) => (
            <rect
              key={series}
              class={`series-${series}`}
              x={middleOf(index) - bar / 2}
              y={yOf(sum(values.slice(0, series + 1)))}
              width={bar}
              height={Math.max(yOf(0) - yOf(value), 0)}
            />
          ))}
          {(columns.length - 1 - index) % labelEvery === 0 && (
            <text
              x={Math.min(middleOf(index), width - labelWidth / 2 + MARGIN.right)}
              y={height - 3}
              text-anchor="middle"
            >
              {label}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

/** Stacked bars. To the keyboard and a screen reader it is a slider, whose steps are the columns. */
export function BarChart({ plot }: { plot: Plot }): VNode {
  const { title, series, columns, summary } = plot;
  const element = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  const [chosen, setChosen] = useState<number | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && setSize([entry.contentRect.width, entry.contentRect.height]),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  const last = columns.length - 1;
  const at = chosen ?? last;
  const point = (event: PointerEvent): void => {
    const x = event.clientX - (event.currentTarget as Element).getBoundingClientRect().left;
    setChosen(clamp(Math.floor((x - MARGIN.left) / layOut(plot, width, height).band), 0, last));
  };
  const steer = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1, Home: 0, End: last }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    setChosen(clamp(to, 0, last));
  };
  return (
    <figure class="plot" aria-label={title}>
      <figcaption>
        <h2>{title}</h2>
        {series.length > 1 &&
          series.map((name, index) => (
            <small key={name}>
              <i class={`swatch series-${index}`} />
              {name}
            </small>
          ))}
      </figcaption>
      <p class={chosen === null ? 'muted' : undefined}>{columns[chosen ?? -1]?.text ?? summary}</p>
      <div
        ref={element}
        role="slider"
        tabIndex={0}
        aria-label={title}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={at}
        aria-valuetext={columns[at]?.text}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={(event) =>
          event.currentTarget !== document.activeElement && event.pointerType === 'mouse' && setChosen(null)
        }
        onFocus={() => setChosen((now) => now ?? last)}
        onBlur={() => setChosen(null)}
        onKeyDown={steer}
      >
        {width > 0 && <Bars plot={plot} width={width} height={height} chosen={chosen} />}
      </div>
    </figure>
  );
}
