import type { VNode } from 'preact';
import { asSentence } from '../common/api.ts';
import { Facts } from '../common/facts.tsx';
import type { Authoring, Revision } from './authoring.ts';
import { type RoomState, type SharedRoom, useSharedRoom } from './use-shared-room.ts';

const BYTES_PER_MIB = 2 ** 20;

function RevisionName({ of }: { of: Revision }): VNode {
  return (
    <>
      Revision {of.revision} <code class="muted">{of.hash.slice(0, 8)}</code>
    </>
  );
}

function describe({ saved, active, operation }: RoomState): { text: string; tone: string } {
  if (operation?.state === 'preparing') {
    return { text: `Preparing: ${operation.ready} of ${operation.participants} players ready.`, tone: 'busy' };
  }
  if (active?.hash === saved.hash) return { text: 'The saved revision is live.', tone: 'good' };
  if (operation?.state === 'rejected') {
    return { text: `The last apply was rejected. ${asSentence(operation.reason ?? '')}`, tone: 'bad' };
  }
  return { text: active ? 'The saved revision is not live yet.' : 'The room has not been started.', tone: 'busy' };
}

function RoomControls({ room, state }: { room: SharedRoom; state: RoomState }): VNode {
  const { saved, active, operation, history } = state;
  const { text, tone } = describe(state);
  const idle = !room.applying && operation?.state !== 'preparing';
  return (
    <>
      <Facts
        facts={{
          'Saved draft': <RevisionName of={saved} />,
          Live: active ? <RevisionName of={active} /> : 'Nothing yet',
        }}
      />
      <p class={`outcome ${tone}`} role="status">
        {text}
      </p>
      <div class="actions">
        <button
          class="button primary"
          type="button"
          disabled={!idle || active?.hash === saved.hash}
          onClick={() => room.apply(saved)}
        >
          {active ? 'Apply saved revision' : 'Start shared room'}
        </button>
        {active && (
          <a class="button" href="/?development=1" target="_blank" rel="noopener">
            Join the room
          </a>
        )}
      </div>
      <p class="muted">
        History: {history.count} {history.count === 1 ? 'revision' : 'revisions'},{' '}
        {(history.bytes / BYTES_PER_MIB).toFixed(2)} MiB
      </p>
    </>
  );
}

export function SharedRoomCard(props: { authoring: Authoring; onKeyRefused: () => void }): VNode {
  const room = useSharedRoom(props.authoring, props.onKeyRefused);
  return (
    <section class="stack" aria-label="Shared room">
      <h2>Shared room</h2>
      {room.state && <RoomControls room={room} state={room.state} />}
      {room.problem && (
        <p class="outcome bad" role="alert">
          {asSentence(room.problem)}
        </p>
      )}
    </section>
  );
}
