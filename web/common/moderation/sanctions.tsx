import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { BanDialog } from './ban-dialog.tsx';
import { type Desk, useFollowed } from './desk.ts';
import type { OpenedRoom, Player } from './routes.ts';
import { nameOf } from './words.ts';

export const routeOf = (room: string): string => `rooms/${encodeURIComponent(room)}`;

/** What a moderator can do to one player of a room. */
export function Sanctions({ desk, room, player }: { desk: Desk; room: string; player: Player }): VNode {
  const [isBanning, setBanning] = useState(false);
  const route = `${routeOf(room)}/players/${player.id}`;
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
    <div class="actions">
      {action(player.muted ? 'Unmute' : 'Mute', mute)}
      {player.avatar && action('Remove avatar', unmask)}
      {action('Kick', kick, !player.present)}
      {player.ban ? action('Unban', pardon) : action('Ban', () => setBanning(true), player.moderator)}
      {isBanning && <BanDialog desk={desk} route={`${route}/ban`} player={player} onClose={() => setBanning(false)} />}
    </div>
  );
}

/** The same, where the room's own list is not at hand. */
export function FollowedSanctions({
  desk,
  room,
  id,
  name,
}: {
  desk: Desk;
  room: string;
  id: number;
  name: string;
}): VNode {
  const { value, failure } = useFollowed<OpenedRoom>(desk, routeOf(room));
  if (!value) return <p class={failure ? 'bad' : 'muted'}>{failure ?? 'Loading…'}</p>;
  // One who left long ago is not listed, and can still be muted or banned.
  const gone = { id, name, present: false, muted: false, moderator: false, ban: null, avatar: null };
  return <Sanctions desk={desk} room={room} player={value.players.find((player) => player.id === id) ?? gone} />;
}
