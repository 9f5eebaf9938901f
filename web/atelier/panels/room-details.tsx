import type { VNode } from 'preact';
import type { Room, RoomPlayer } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { confirmDanger } from '../ui/dialogs.tsx';
import { LinkBox } from '../ui/link-box.tsx';
import { attempt } from '../ui/toasts.tsx';
import { usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';
import { askInvitation, askOptions, nameOf, showOnce } from './room-dialogs.tsx';

function standingOf({ id, present, muted, banned }: RoomPlayer): string {
  return [`Player ${id}`, present && 'here now', muted && 'muted', banned && 'banned'].filter(Boolean).join(' · ');
}

/** One room's link, its invitations, and the people in it. */
export function RoomDetails({ room, onChange }: { room: Room; onChange: () => void }): VNode {
  const { authoring, isOwner } = useEditor();
  const { id } = room;
  const { value, problem, refresh } = usePolled(() => authoring.room(id));
  const action = (label: string, act: () => Promise<unknown>): VNode => (
    <button class="button" type="button" onClick={() => attempt(act).then(refresh).then(onChange)}>
      {label}
    </button>
  );

  const invite = async (): Promise<void> => {
    const wanted = await askInvitation();
    if (wanted) await showOnce('The invitation', 'Link with the invitation', (await authoring.invite(id, wanted)).url);
  };
  const edit = async (): Promise<void> => {
    const options = await askOptions(room);
    if (options) await authoring.changeRoom(id, options);
  };
  const remove = async (): Promise<void> => {
    const loss = "Its players are sent away, and its story and everyone's journeys in it are gone for good.";
    if (await confirmDanger(`Delete “${nameOf(room)}”?`, loss, 'Delete the room')) await authoring.deleteRoom(id);
  };
  const moderation = ({ id: player, present, muted, banned }: RoomPlayer): VNode => (
    <>
      {present && action('Kick', () => authoring.kick(id, player))}
      {action(muted ? 'Unmute' : 'Mute', () => authoring.sanction(id, player, { muted: !muted }))}
      {action(banned ? 'Lift the ban' : 'Ban', () => authoring.sanction(id, player, { banned: !banned }))}
    </>
  );

  return (
    <section class="roster" aria-label="Chosen room">
      <div class="actions">
        <LinkBox label="Link to the room" path={room.url} />
        {action('Invite…', invite)}
        {isOwner && action('Settings…', edit)}
        {isOwner && room.kind === 'made' && action('Delete…', remove)}
      </div>
      {problem && <p class="empty bad">{problem}</p>}
      <ul aria-label="People">
        {value?.players.map((player) => (
          <li key={player.id}>
            <span class="name">
              {player.name}
              <small class="byline">{standingOf(player)}</small>
            </span>
            {isOwner && moderation(player)}
          </li>
        ))}
        {value?.invitations.map((invitation) => (
          <li key={invitation.id}>
            <span class="name">
              Invitation{invitation.name && ` for ${invitation.name}`}
              <small class="byline">Until {moment(invitation.expiresAt)}</small>
            </span>
            {action('Withdraw', () => authoring.withdraw(id, invitation.id))}
          </li>
        ))}
      </ul>
      {value?.players.length === 0 && value.invitations.length === 0 && <p class="empty">Nobody is here.</p>}
    </section>
  );
}
