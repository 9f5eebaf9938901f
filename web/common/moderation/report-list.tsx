import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Desk, useFollowed } from './desk.ts';
import { Listing } from './listing.tsx';
import { REASONS, type Report } from './routes.ts';
import { FollowedSanctions } from './sanctions.tsx';
import { timeOf } from './words.ts';

function Transcript({ report }: { report: Report }): VNode {
  if (report.chat.length === 0) return <p class="muted">Nothing had been written in the chat.</p>;
  return (
    <ol class="transcript" aria-label="Recent chat">
      {report.chat.map(({ player, name, text, whisper, time }, index) => (
        <li key={index} class={player === report.player ? 'accused' : undefined}>
          <span class="muted">{new Date(time).toLocaleTimeString()}</span> <strong>{name || 'Traveler'}</strong>
          {whisper && <em class="muted"> whispered</em>}: <bdi>{text}</bdi>
        </li>
      ))}
    </ol>
  );
}

interface RowProps {
  desk: Desk;
  report: Report;
  isOpen: boolean;
  onToggle: () => void;
}

function ReportRow({ desk, report, isOpen, onToggle }: RowProps): VNode {
  const name = report.name || 'Traveler';
  const close = (): Promise<void> => desk.act(`The report of ${name} is closed.`, `reports/${report.id}`, 'DELETE');
  return (
    <li class="row">
      <div>
        <strong>{name}</strong> (no. {report.player}): {REASONS[report.reason]}
        {report.note && (
          <p>
            <bdi>{report.note}</bdi>
          </p>
        )}
        <p class="muted">
          From <bdi>{report.by || 'Traveler'}</bdi>, in {report.label || 'a room that is gone'}, {timeOf(report.madeAt)}
        </p>
      </div>
      <button class="button" type="button" data-once aria-expanded={isOpen} onClick={onToggle}>
        {isOpen ? 'Hide' : 'Review'}
      </button>
      {isOpen && (
        <div class="stack review">
          <Transcript report={report} />
          {report.room && <FollowedSanctions desk={desk} room={report.room} id={report.player} name={report.name} />}
          <button class="button primary" type="button" data-once onClick={close}>
            Close the report
          </button>
        </div>
      )}
    </li>
  );
}

export function ReportList({ desk }: { desk: Desk }): VNode {
  const { value, failure } = useFollowed<{ reports: Report[]; count: number }>(desk, 'reports');
  const [opened, setOpened] = useState('');
  const more = value ? value.count - value.reports.length : 0;
  return (
    <>
      <Listing
        what="reports"
        items={value?.reports ?? null}
        failure={failure}
        empty="No report is open."
        textOf={({ name, by, note }) => `${name} ${by} ${note}`}
        row={(report) => (
          <ReportRow
            key={report.id}
            desk={desk}
            report={report}
            isOpen={report.id === opened}
            onToggle={() => setOpened(report.id === opened ? '' : report.id)}
          />
        )}
      />
      {more > 0 && <p class="muted">{more} older ones follow, as these are closed.</p>}
    </>
  );
}
