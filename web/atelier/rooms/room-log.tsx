import { Eraser } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Store, useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import type { LoggedLine } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { readLog } from '../scripts/read-log.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { LIVE_POLL_MS, usePolled } from '../ui/use-polled.ts';
import { scriptAt } from '../world/scripts.ts';
import { findById } from '../world/world.ts';

/** A log that is scrolled to within this of its end follows new lines. */
const END_PX = 8;
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

/** By room, the last line that the creator has cleared away. The server's log stays, for colleagues. */
const cleared = new Store<Readonly<Record<string, LoggedLine | undefined>>>({});

function Line({ line: { time, level, message, script: id, file, line } }: { line: LoggedLine }): VNode {
  const editor = useEditor();
  const script = scriptAt(editor.world, file) ?? findById(editor.world.scripts, id);
  const where = `${script?.id ?? id}${line === null ? '' : `:${line}`}`;
  return (
    <li class={level}>
      <small>{CLOCK.format(time)}</small>
      <p>
        <code>{message}</code>{' '}
        {script ? (
          <button
            class="link"
            type="button"
            title={file}
            onClick={() => editor.openScript({ script, line: line ?? undefined })}
          >
            {where}
          </button>
        ) : (
          <small>{where}</small>
        )}
      </p>
    </li>
  );
}

export function RoomLog({ room, matches }: { room: string; matches: (text: string) => boolean }): VNode {
  const { authoring, draft } = useEditor();
  useStore(draft.state);
  const known = useRef<readonly LoggedLine[]>([]);
  const { value: lines, problem } = usePolled(async () => {
    known.current = await readLog(authoring, room, known.current);
    return known.current;
  }, LIVE_POLL_MS);
  const last = useStore(cleared)[room];
  const start = lines?.findIndex(({ number, time }) => number === last?.number && time === last.time) ?? -1;
  const shown = lines
    ?.slice(start + 1)
    .filter(({ script, level, message }) => matches(`${script} ${level} ${message}`));

  const list = useRef<HTMLUListElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (list.current && follows.current) list.current.scrollTop = list.current.scrollHeight;
  });
  return (
    <section aria-label="Log">
      <header>
        <h3>Log</h3>
        <IconButton
          icon={Eraser}
          label="Clear the log"
          onClick={() => cleared.set({ ...cleared.get(), [room]: lines?.at(-1) })}
        />
      </header>
      {problem && <p class="empty bad">{asSentence(problem)}</p>}
      <ul
        ref={list}
        class="log"
        data-empty={shown?.length === 0 ? 'What scripts log, and their errors, show here.' : undefined}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          follows.current = scrollHeight - scrollTop - clientHeight < END_PX;
        }}
      >
        {shown?.map((line) => (
          <Line key={`${line.time} ${line.number}`} line={line} />
        ))}
      </ul>
    </section>
  );
}
