import type { VNode } from 'preact';
import { asSentence } from '../../common/text.ts';
import type { Released } from '../answers.ts';
import { countOf } from '../ui/words.ts';
import { useRoomNames } from './use-room-names.ts';
import { versionName } from './version-name.ts';

const TONES = { releasing: 'busy', live: 'good', failed: 'bad' };

function standingOf({ release, progress }: Released): string {
  const { state, live, rooms, asleep, failures } = progress;
  const name = versionName(release);
  if (state === 'releasing') return `Releasing ${name}: live in ${live} of ${countOf(rooms - asleep, 'open room')}.`;
  if (state === 'failed')
    return `${name} failed in ${countOf(failures.length, 'room')}, and is live in ${live || 'none'}.`;
  const where = release.room === null ? 'is live' : 'is live in one room only';
  const open = release.room === null && live > 0 ? ` in ${countOf(live, 'open room')}` : '';
  const rest = asleep > 0 ? ` ${countOf(asleep, 'sleeping room')} will take it on opening.` : '';
  return `${name} ${where}${open}.${rest}`;
}

/** How far a release has come, and where it has failed. */
export function Progress({ release, progress }: Released): VNode {
  const { state, live, rooms, asleep, failures } = progress;
  const roomName = useRoomNames(release.number);
  return (
    <div class={`outcome release-progress ${TONES[state]}`}>
      <p role="status">{asSentence(standingOf({ release, progress }))}</p>
      {state === 'releasing' && <progress max={Math.max(rooms - asleep, 1)} value={live} aria-label="Rooms live" />}
      {failures.length > 0 && (
        <ul aria-label="Rooms that failed">
          {failures.map(({ room, label, reason }) => (
            <li key={room}>
              <b>{roomName(room) ?? label}</b>: {reason}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
