import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Analytics } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { usePolled } from '../ui/use-polled.ts';
import { countOf, moment } from '../ui/words.ts';
import { findById } from '../world/world.ts';
import { BarChart } from './bar-chart.tsx';
import { plotsOf } from './plots.ts';

const POLL_MS = 10_000;
const SPANS_IN_DAYS = [7, 30, 90];

function ErrorList({ errors }: Pick<Analytics, 'errors'>): VNode {
  const editor = useEditor();
  return (
    <ul aria-label="Script errors">
      {errors.map(({ script: id, line, message, count, lastAt }) => {
        const script = findById(editor.world.scripts, id);
        return (
          <li key={`${id} ${line} ${message}`}>
            <span class="entry">
              <span class="bad">{message}</span>
              <small>
                {line ? `${id}, line ${line}` : id} · {countOf(count, 'time')} · last on {moment(lastAt)}
              </small>
            </span>
            {script && (
              <button
                class="button"
                type="button"
                onClick={() => editor.openScript({ script, line: line || undefined })}
              >
                Go to the line
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** How the world's public rooms have been played. */
export function Players(): VNode {
  const { authoring } = useEditor();
  const [span, setSpan] = useState(30);
  const { value, problem, refresh } = usePolled(() => authoring.analytics(span), POLL_MS);
  const isEmpty = value?.days.every(({ players, scriptErrors }) => players + scriptErrors === 0);
  const choose = (days: number): void => {
    setSpan(days);
    refresh();
  };
  return (
    <div class="roster players">
      <div class="scrolled">
        <div class="actions">
          <select aria-label="Period" value={span} onChange={(event) => choose(Number(event.currentTarget.value))}>
            {SPANS_IN_DAYS.map((days) => (
              <option key={days} value={days}>
                Last {days} days
              </option>
            ))}
          </select>
          <p class="muted">In public rooms, by UTC days.</p>
        </div>
        {problem && <p class="empty bad">{problem}</p>}
        {isEmpty && (
          <p class="empty">
            Nobody has played in a public room in this time. The shared room and playtests do not count.
          </p>
        )}
        {value && !isEmpty && (
          <>
            <div key={value.days.length} class="plots">
              {plotsOf(value).map((plot) => (
                <BarChart key={plot.title} plot={plot} />
              ))}
            </div>
            <ErrorList errors={value.errors} />
          </>
        )}
      </div>
    </div>
  );
}
