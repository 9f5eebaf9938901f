import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import type { Release, ReleaseHistory } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { LinkBox } from '../ui/link-box.tsx';
import { attempt, toast } from '../ui/messages.ts';
import { LIVE_POLL_MS, usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';
import { Progress } from './progress.tsx';
import { askRelease } from './release-dialog.tsx';
import { useRoomNames } from './use-room-names.ts';
import { versionName } from './version-name.ts';

function Actions({ history, onChange }: { history: ReleaseHistory; onChange: () => void }): VNode {
  const editor = useEditor();
  const { releases, current, rollback, progress } = history;
  const { number, revision, room } = releases[0] ?? current;
  const latest = useStore(editor.opened.head).revision;
  const rollBack = async (): Promise<void> => {
    const { release } = await editor.authoring.rollBack(number);
    toast(`Rolled back to ${versionName(release)}. What players earned meanwhile wakes with the next release.`);
  };
  const action = (label: string, act: () => Promise<void>, look = 'button'): VNode => (
    <button class={look} type="button" data-once onClick={() => attempt(act).then(onChange)}>
      {label}
    </button>
  );
  return (
    <div class="actions">
      {room && action('Release to all…', () => askRelease(editor, { revision }), 'button primary')}
      {latest !== revision &&
        action(`Release revision ${latest}…`, () => askRelease(editor), room ? 'button' : 'button primary')}
      {progress.state === 'failed' &&
        action('Try again…', () => askRelease(editor, { revision, room: room ?? undefined }))}
      {rollback && action(`Roll back to revision ${rollback.revision}`, rollBack)}
      <LinkBox label="Link to the world" path={editor.hosted.url} />
    </div>
  );
}

function ReleaseRow({ release, where, isLive }: { release: Release; where: string; isLive: boolean }): VNode {
  const { rollback, by, madeAt } = release;
  return (
    <li>
      <span class="entry">
        {rollback ? 'Rolled back to' : 'Released'} {versionName(release)}
        <small>{[where, `by ${by || 'the owner'}`, moment(madeAt)].filter(Boolean).join(' · ')}</small>
      </span>
      {isLive && <small class="good">live</small>}
    </li>
  );
}

/** What the public rooms run, and what they ran before. */
export function Releases(): VNode {
  const { authoring, hosted } = useEditor();
  const { value, problem, refresh } = usePolled(() => authoring.releases(), LIVE_POLL_MS);
  const newest = value?.releases[0] ?? value?.current;
  const roomName = useRoomNames(newest?.number);
  const whereOf = ({ room }: Release): string => (room ? `Only ${roomName(room) ?? 'one room'}` : 'All public rooms');
  const isLive = (release: Release): boolean =>
    release === newest ? value?.progress.state === 'live' : release.number === value?.current.number;
  return (
    <div class="roster releases">
      {value && <Actions history={value} onChange={refresh} />}
      {problem && <p class="empty bad">{problem}</p>}
      {value && newest && (
        <div class="scrolled">
          <Progress release={newest} progress={value.progress} />
          {newest.room && <p class="muted">The other public rooms run {versionName(value.current)}.</p>}
          <ul aria-label="Releases">
            {value.releases.map((release) => (
              <ReleaseRow key={release.number} release={release} where={whereOf(release)} isLive={isLive(release)} />
            ))}
          </ul>
          <p class="muted">
            From a terminal: <code>darkwind release --world-id {hosted.id}</code>
          </p>
        </div>
      )}
    </div>
  );
}
