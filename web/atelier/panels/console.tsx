import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { nameOf } from '../rooms/room-dialogs.tsx';
import { RoomLog } from '../rooms/room-log.tsx';
import { RoomState } from '../rooms/room-state.tsx';
import { usePolled } from '../ui/use-polled.ts';

/** What a room's scripts write, and what they keep. */
export function Console(): VNode {
  const { authoring, hosted, room: shared } = useEditor();
  const sharedId = hosted.developmentRoom;
  const [room, setRoom] = useState(sharedId);
  const [query, setQuery] = useState('');
  const others = usePolled(() => authoring.rooms(0)).value?.rooms.filter(({ id }) => id !== sharedId);
  const isUnstarted = useStore(shared.state)?.active === null && room === sharedId;
  const matches = (text: string): boolean => text.toLowerCase().includes(query.trim().toLowerCase());
  return (
    <div class="console">
      <div class="actions">
        <select aria-label="Room" value={room} onChange={(event) => setRoom(event.currentTarget.value)}>
          <option value={sharedId}>Shared room</option>
          {others?.map((each) => (
            <option key={each.id} value={each.id}>
              {nameOf(each)}
            </option>
          ))}
        </select>
        <input
          type="search"
          aria-label="Search the log and the state"
          placeholder="Search"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      {isUnstarted ? (
        <p class="empty">Start the shared room to see what its scripts write and keep.</p>
      ) : (
        <div key={room} class="console-panes">
          <RoomLog room={room} matches={matches} />
          <RoomState room={room} matches={matches} />
        </div>
      )}
    </div>
  );
}
