import type { VNode } from 'preact';
import { type Desk, useFollowed } from '../common/moderation/desk.ts';
import { Listing } from '../common/moderation/listing.tsx';
import type { OpenedRoom, Player } from '../common/moderation/routes.ts';
import { routeOf, Sanctions } from '../common/moderation/sanctions.tsx';
import { nameOf, titleOf } from '../common/moderation/words.ts';
import { pageUrl } from '../common/site.ts';

function standingOf(player: Player): string {
  const marks = [
    `No. ${player.id}`,
    player.present ? 'here' : 'has left',
    player.moderator && 'moderator',
    player.muted && 'muted',
    player.ban && 'banned',
  ];
  return marks.filter(Boolean).join(' · ');
}

function PlayerRow({ desk, room, player }: { desk: Desk; room: string; player: Player }): VNode {
  return (
    <li class="row">
      <div>
        <strong class={player.present ? undefined : 'gone'}>{player.name || 'Traveler'}</strong>
        <p class="muted">{standingOf(player)}</p>
      </div>
      <Sanctions desk={desk} room={room} player={player} />
    </li>
  );
}

export function RoomView({ desk, id }: { desk: Desk; id: string }): VNode {
  const { value: room, failure } = useFollowed<OpenedRoom>(desk, routeOf(id));
  return (
    <>
      {room && (
        <div class="heading">
          <div>
            <h2>{titleOf(room)}</h2>
            <p class="muted">
              {room.world} · {room.players.filter((player) => player.present).length} playing
            </p>
          </div>
          {room.url && (
            <a class="button" href={pageUrl(room.url)} target="_blank" rel="noopener">
              Visit
            </a>
          )}
        </div>
      )}
      <Listing
        what="players"
        items={room?.players ?? null}
        failure={failure}
        empty="Nobody is here."
        textOf={nameOf}
        row={(player) => <PlayerRow key={player.id} desk={desk} room={id} player={player} />}
      />
    </>
  );
}
