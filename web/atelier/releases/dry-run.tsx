import type { VNode } from 'preact';
import type { ChangeCounts, DryRun } from '../answers.ts';
import { countOf, listOf } from '../ui/words.ts';
import { useRoomNames } from './use-room-names.ts';
import { versionName } from './version-name.ts';

const MAX_NAMED_CHANGES = 12;
const CHANGE_WORDS = { created: 'Added', updated: 'Changed', removed: 'Removed' };

function Changes({ run: { changes, scripts } }: { run: DryRun }): VNode {
  const lines = Object.entries(CHANGE_WORDS).flatMap(([change, word]) => {
    const { count, ids } = changes?.[change as keyof ChangeCounts] ?? { count: 0, ids: [] };
    const named = ids.slice(0, MAX_NAMED_CHANGES);
    const rest = count > named.length ? ` and ${(count - named.length).toLocaleString('en')} more` : '';
    return count > 0 ? `${word}: ${named.join(', ')}${rest}` : [];
  });
  if (scripts.length > 0) lines.push(`Scripts: ${scripts.join(', ')}`);
  return (
    <section aria-label="Changes">
      <h3>Changes</h3>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {lines.length === 0 && <p>No object, template, item or script is added, changed or removed.</p>}
    </section>
  );
}

function holdersOf({ rooms, players }: DryRun['dormant'][number]): string {
  return listOf(
    [rooms > 0 && `in ${countOf(rooms, 'room')}`, players > 0 && `for ${countOf(players, 'player')}`].filter(
      (part) => part !== false,
    ),
  );
}

/** What a release would do to the rooms and the players as they are now. */
export function DryRunReport({ run }: { run: DryRun }): VNode {
  const { dormant, failures, warnings } = run;
  const roomName = useRoomNames();
  const progress = run.players > 0 ? ` and the progress of ${countOf(run.players, 'player')}` : '';
  const from =
    run.from.revision === run.revision ? ', which is the release already' : ` in place of ${versionName(run.from)}`;
  return (
    <>
      <p class={`outcome ${failures.length > 0 ? 'bad' : 'good'}`} role="status">
        The dry run tried {versionName(run)}
        {from}, on {countOf(run.rooms, 'room')}
        {progress}. {failures.length > 0 ? 'Some would fail.' : 'Nothing would fail.'}
        {!run.complete && ' There are more, which it did not try.'}
      </p>
      {failures.length > 0 && (
        <section aria-label="Would fail">
          <h3>Would fail</h3>
          <ul class="bad">
            {failures.map(({ room, count, message }, index) => (
              <li key={index}>
                {room ? (roomName(room) ?? room) : `The progress of ${countOf(count, 'player')}`}: {message}
              </li>
            ))}
          </ul>
        </section>
      )}
      {warnings.length > 0 && (
        <section aria-label="Warnings">
          <h3>Warnings</h3>
          <ul class="busy">
            {warnings.map((warning, index) => (
              <li key={index}>{warning}</li>
            ))}
          </ul>
        </section>
      )}
      <Changes run={run} />
      <section aria-label="Would go dormant">
        <h3>Would go dormant</h3>
        <ul>
          {dormant.map((thing) => (
            <li key={`${thing.kind} ${thing.id}`}>
              The {thing.kind} “{thing.id}”, {holdersOf(thing)}
            </li>
          ))}
        </ul>
        {dormant.length > 0 ? (
          <p class="muted">None of it is lost: it wakes when a release brings it back.</p>
        ) : (
          <p>Nothing that rooms or players have.</p>
        )}
      </section>
    </>
  );
}
