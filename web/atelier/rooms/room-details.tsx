import type { VNode } from 'preact';
import type { Invitation, Room, RoomPlayer } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { deletePlaytest } from '../panels/playtests.tsx';
import { askSiteBan } from '../site/moderation.tsx';
import { confirmDanger } from '../ui/dialogs.tsx';
import { LinkBox } from '../ui/link-box.tsx';
import { attempt, toast } from '../ui/messages.ts';
import { usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';
import { askInvitation, askOptions, nameOf, showOnce } from './room-dialogs.tsx';

function standingOf({ id, present, muted, banned }: RoomPlayer): string {
  return [`Player ${id}`, present ? 'here now' : 'away', muted && 'muted', banned && 'banned']
    .filter(Boolean)
    .join(' · ');
}

function termsOf({ madeBy, expiresAt }: Invitation): string {
  const maker = madeBy && `From ${madeBy.owner ? 'the owner' : madeBy.name}`;
  return [maker, `Until ${moment(expiresAt)}`].filter(Boolean).join(' · ');
}

function traitsOf(room: Room): string[] {
  return [
    room.public && 'Public',
    room.kind === 'overflow' && 'Opened because the others were full',
    room.needsAccount && 'Needs an account',
    !room.voice && 'No voice',
  ].filter((trait) => trait !== false);
}

/** One room's world and link, its invitations, and the people who are in it or have been. */
export function RoomDetails({ room, onChange }: { room: Room; onChange: () => void }): VNode {
  const { authoring, keyholder } = useEditor();
  const { id } = room;
  const { value, problem, refresh } = usePolled(() => authoring.room(id));
  const action = (label: string, act: () => Promise<unknown>, done?: string): VNode => {
    const run = async (): Promise<void> => {
      await act();
      if (done) toast(done);
    };
    return (
      <button
        key={label}
        class="button"
        type="button"
        data-once
        onClick={() => attempt(run).then(refresh).then(onChange)}
      >
        {label}
      </button>
    );
  };

  const invite = async (): Promise<void> => {
    const made = await askInvitation(authoring, room);
    if (made) await showOnce('The invitation', 'Link with the invitation', made.url);
  };
  const remove = async (): Promise<void> => {
    const kept = room.public ? ' Their progress in the world stays.' : '';
    const loss = `Its players are sent away, and its story and everyone's journeys in it are gone for good.${kept}`;
    if (!(await confirmDanger(`Delete “${nameOf(room)}”?`, loss, 'Delete the room'))) return;
    await authoring.deleteRoom(id);
    toast(`Deleted “${nameOf(room)}”.`);
  };
  const person = (player: RoomPlayer): VNode => {
    const { name, present, muted, banned } = player;
    return (
      <li key={player.id}>
        <span class="name">
          {name}
          <small class="byline">{standingOf(player)}</small>
        </span>
        {keyholder.owner && (
          <>
            {present && action('Kick', () => authoring.kick(id, player.id), `Kicked ${name}, who may come back.`)}
            {action(
              muted ? 'Unmute' : 'Mute',
              () => authoring.sanction(id, player.id, { muted: !muted }),
              muted ? `${name} may chat again.` : `Muted ${name}.`,
            )}
            {action(
              banned ? 'Lift the ban' : 'Ban',
              () => authoring.sanction(id, player.id, { banned: !banned }),
              banned ? `Lifted the ban on ${name}.` : `Banned ${name}.`,
            )}
            {action('Site ban…', () => askSiteBan(authoring, id, player))}
          </>
        )}
      </li>
    );
  };
  const invited = (invitation: Invitation): VNode => {
    const whose = invitation.name && ` for ${invitation.name}`;
    return (
      <li key={invitation.id}>
        <span class="name">
          Invitation{whose}
          <small class="byline">{termsOf(invitation)}</small>
        </span>
        {action('Withdraw', () => authoring.withdraw(id, invitation.id), `Withdrew the invitation${whose}.`)}
      </li>
    );
  };
  const rows = value && [
    ...value.players.map(person),
    ...value.invitations.map(invited),
    ...value.departed.toReversed().map((player) => person({ ...player, present: false, muted: false, banned: false })),
  ];

  return (
    <section class="roster" aria-label="Chosen room">
      <div class="actions">
        <LinkBox label="Link to the room" path={room.url} />
        {action('Invite…', invite)}
        {keyholder.owner && action('Settings…', async () => askOptions(authoring, await authoring.room(id)))}
        {keyholder.owner && ['made', 'overflow'].includes(room.kind) && action('Delete…', remove)}
        {keyholder.owner && room.kind === 'playtest' && action('Delete…', () => deletePlaytest(authoring, room))}
      </div>
      <div class="scrolled">
        <p class="muted runs">
          Runs {value?.title && `“${value.title}”, `}revision {room.revision}
          {traitsOf(room).map((trait) => ` · ${trait}`)}
        </p>
        {problem && <p class="empty bad">{problem}</p>}
        <ul aria-label="People">{rows}</ul>
        {rows?.length === 0 && <p class="empty">Nobody is here.</p>}
      </div>
    </section>
  );
}
