import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { pageUrl } from '../common/site.ts';
import { BanDialog } from './ban-dialog.tsx';
import { type Desk, useFollowed } from './desk.ts';
import { Listing } from './listing.tsx';
import type { OpenedRoom, Player } from './routes.ts';
import { nameOf, titleOf } from './words.ts';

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

interface RowProps {
  desk: Desk;
  route: string;
  player: Player;
  onBan: () => void;
}

function PlayerRow({ desk, route, player, onBan }: RowProps): VNode {
  const name = nameOf(player);
  const action = (verb: string, act: () => unknown, disabled = false): VNode => (
    <button class="button" type="button" data-once aria-label={`${verb} ${name}`} disabled={disabled} onClick={act}>
      {verb}
    </button>
  );
  const mute = (): Promise<void> =>
    desk.act(`${name} ${player.muted ? 'may chat again' : 'is muted'}.`, route, 'PATCH', { muted: !player.muted });
  const kick = (): Promise<void> => desk.act(`${name} was sent out, and may come back.`, `${route}/kick`, 'POST');
  const unmask = (): Promise<void> =>
    desk.act(`The avatar of ${name} is removed.`, `avatars/${player.avatar}`, 'DELETE');
  const pardon = (): Promise<void> => desk.act(`${name} may play again.`, `bans/${player.ban}`, 'DELETE');
  return (
    <li class="row">
      <div>
        <strong class={player.present ? undefined : 'gone'}>{player.name || 'Traveler'}</strong>
        <p class="muted">{standingOf(player)}</p>
      </div>
      <div class="actions">
        {action(player.muted ? 'Unmute' : 'Mute', mute)}
        {player.avatar && action('Remove avatar', unmask)}
        {action('Kick', kick, !player.present)}
        {player.ban ? action('Unban', pardon) : action('Ban', onBan, player.moderator)}
      </div>
    </li>
  );
}

export function RoomView({ desk, id }: { desk: Desk; id: string }): VNode {
  const route = `rooms/${encodeURIComponent(id)}`;
  const { value: room, failure } = useFollowed<OpenedRoom>(desk, route);
  const [accused, setAccused] = useState<Player | null>(null);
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
        row={(player) => (
          <PlayerRow
            key={player.id}
            desk={desk}
            route={`${route}/players/${player.id}`}
            player={player}
            onBan={() => setAccused(player)}
          />
        )}
      />
      {accused && (
        <BanDialog
          desk={desk}
          route={`${route}/players/${accused.id}/ban`}
          player={accused}
          onClose={() => setAccused(null)}
        />
      )}
    </>
  );
}
