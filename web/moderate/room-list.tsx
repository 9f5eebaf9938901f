import type { VNode } from 'preact';
import { type Desk, useFollowed } from '../common/moderation/desk.ts';
import { Listing } from '../common/moderation/listing.tsx';
import type { ListedRoom } from '../common/moderation/routes.ts';
import { titleOf } from '../common/moderation/words.ts';

export function RoomList({ desk }: { desk: Desk }): VNode {
  const { value, failure } = useFollowed<{ rooms: ListedRoom[] }>(desk, 'rooms');
  return (
    <Listing
      what="rooms"
      items={value?.rooms ?? null}
      failure={failure}
      empty="No room is in use."
      textOf={(room) => `${titleOf(room)} ${room.world} ${room.label}`}
      row={(room) => (
        <li key={room.id}>
          <a class="row" href={`#room=${room.id}`}>
            <div>
              <strong>{titleOf(room)}</strong>
              <p class="muted">{room.world}</p>
            </div>
            {room.travelers !== null && (
              <span class={room.travelers === 0 ? 'muted' : undefined}>{room.travelers} playing</span>
            )}
          </a>
        </li>
      )}
    />
  );
}
