import type { VNode } from 'preact';
import type { Playtest, Room, RoomOptions } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { ask, Dialog, MAX_NAME_CHARACTERS } from '../ui/dialogs.tsx';
import { LinkBox } from '../ui/link-box.tsx';

const MAX_CAPACITY = 2048;
const LIFETIMES = { '1 hour': 1, '1 day': 24, '1 week': 168, '1 year': 8760 };

export function nameOf({ label, name, kind, revision }: Room): string {
  const usual = {
    default: 'Default room',
    development: 'Shared room',
    playtest: `Playtest of revision ${revision}`,
    made: 'Unnamed room',
    overflow: `Overflow room ${/\d+/.exec(label)}`,
  };
  return name || usual[kind];
}

function OptionFields({ room }: { room?: Room }): VNode {
  return (
    <>
      <label class="field">
        <span>Name</span>
        <input name="text" maxLength={MAX_NAME_CHARACTERS} autocomplete="off" defaultValue={room?.name} />
      </label>
      <label class="field">
        <span>Travelers at once</span>
        <input
          name="capacity"
          type="number"
          min={1}
          max={MAX_CAPACITY}
          placeholder="As many as the server allows"
          defaultValue={room?.capacity ?? undefined}
        />
      </label>
      <label class="check">
        <input name="locked" type="checkbox" defaultChecked={room?.locked} />
        Locked: newcomers need an invitation
      </label>
      <label class="check">
        <input name="needsAccount" type="checkbox" defaultChecked={room?.needsAccount} />
        Needs an account: no guests
      </label>
      <label class="check">
        <input name="voice" type="checkbox" defaultChecked={room?.voice ?? true} />
        Voice: players may talk, unless the world turns that off
      </label>
    </>
  );
}

function optionsOf(form: FormData): RoomOptions {
  return {
    name: String(form.get('text')).trim(),
    capacity: Number(form.get('capacity')) || null,
    locked: form.has('locked'),
    needsAccount: form.has('needsAccount'),
    voice: form.has('voice'),
  };
}

export function askNewRoom(authoring: Authoring, defaultRoom: string, playtests: Playtest[]): Promise<Room | null> {
  return ask((give) => (
    <Dialog
      title="New room"
      action="Make the room"
      onSubmit={async (form) =>
        give(await authoring.makeRoom({ ...optionsOf(form), world: String(form.get('world')) }))
      }
      onCancel={() => give(null)}
    >
      <OptionFields />
      <label class="field">
        <span>Published world</span>
        <select name="world">
          {playtests.map(({ id, title, revision }) => (
            <option key={id} value={id}>
              {title}, revision {revision}, frozen
            </option>
          ))}
          <option value={defaultRoom}>The release: a public room</option>
        </select>
      </label>
    </Dialog>
  ));
}

/** Only what is changed here is sent, so that it does not undo what a colleague has changed meanwhile. */
export function askOptions(authoring: Authoring, room: Room): Promise<Room | null> {
  const changed = (form: FormData): Partial<RoomOptions> =>
    Object.fromEntries(
      Object.entries(optionsOf(form)).filter(([key, value]) => value !== room[key as keyof RoomOptions]),
    );
  return ask((give) => (
    <Dialog
      title={nameOf(room)}
      action="Save"
      onSubmit={async (form) => give(await authoring.changeRoom(room.id, changed(form)))}
      onCancel={() => give(null)}
    >
      <OptionFields room={room} />
    </Dialog>
  ));
}

export function askInvitation(authoring: Authoring, room: Room): Promise<{ url: string } | null> {
  return ask((give) => (
    <Dialog
      title="Invite"
      action="Make the link"
      onSubmit={async (form) =>
        give(
          await authoring.invite(room.id, { name: String(form.get('text')).trim(), hours: Number(form.get('hours')) }),
        )
      }
      onCancel={() => give(null)}
    >
      <label class="field">
        <span>Whom it is for</span>
        <input name="text" maxLength={MAX_NAME_CHARACTERS} autocomplete="off" />
      </label>
      <label class="field">
        <span>Good for</span>
        <select name="hours">
          {Object.entries(LIFETIMES).map(([label, hours]) => (
            <option key={label} value={hours} selected={label === '1 week'}>
              {label}
            </option>
          ))}
        </select>
      </label>
    </Dialog>
  ));
}

/** For a link whose secret the server keeps only as a hash. */
export function showOnce(title: string, label: string, path: string): Promise<unknown> {
  return ask((give) => (
    <Dialog title={title} onCancel={() => give(null)}>
      <p>Copy it now. It cannot be shown again.</p>
      <LinkBox label={label} path={path} />
    </Dialog>
  ));
}
