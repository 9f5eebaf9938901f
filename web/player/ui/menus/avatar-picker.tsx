import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../common/api.ts';
import { useStore } from '../../../common/store.ts';
import { asSentence } from '../../../common/text.ts';
import { isUpload, type Upload, Uploads } from '../../avatars.ts';
import { passFor, type WorldInfo } from '../../preflight.ts';
import type { Session } from '../../session.ts';

interface AvatarPickerProps {
  session: Session;
  world: WorldInfo;
  chosen: string;
  onChoose: (id: string) => void;
}

const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);

function OwnAvatar({ session, world, chosen, onChoose, upload }: AvatarPickerProps & { upload: Upload }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  const { site, room } = world.destination;
  const uploads = new Uploads(room, () => passFor(site, room, session.options.invitation));

  const budget = `${megabytes(upload.maxBytes)} MiB and ${upload.maxTriangles.toLocaleString('en')} triangles`;

  const change = async (send: () => Promise<Upload>): Promise<void> => {
    setBusy(true);
    setProblem('');
    try {
      const changed = await send();
      session.upload.set(changed);
      if (changed.id || isUpload(chosen)) onChoose(changed.id ?? '');
    } catch (error) {
      setProblem(asSentence(messageOf(error)));
    }
    setBusy(false);
  };
  const put = (file: File): Promise<Upload> => {
    if (file.size > upload.maxBytes) {
      throw new Error(`it is ${megabytes(file.size)} MiB; an avatar may be ${megabytes(upload.maxBytes)}`);
    }
    return uploads.put(file, (token) => session.hold(token));
  };

  return (
    <>
      <div class="button-row">
        <button class="button" type="button" disabled={isBusy} onClick={() => picker.current?.click()}>
          {isBusy ? 'Sending…' : upload.id ? 'Replace my own' : 'Upload my own'}
        </button>
        {upload.id && (
          <button class="button" type="button" disabled={isBusy} onClick={() => change(() => uploads.erase())}>
            Delete it
          </button>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        aria-label="Avatar file"
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          // So that the same file can be chosen again, once it has been mended.
          currentTarget.value = '';
          if (file) void change(() => put(file));
        }}
      />
      <p class={problem ? 'bad' : 'muted'} role={problem ? 'alert' : undefined}>
        {problem || `A humanoid .vrm or .glb of up to ${budget}. Others here download it.`}
      </p>
    </>
  );
}

/** Nothing in a world that offers no choice. */
export function AvatarPicker(props: AvatarPickerProps): VNode | null {
  const { session, world, chosen, onChoose } = props;
  const status = useStore(session.status);
  const upload = useStore(session.upload);
  // A revision may have changed them since the page was opened.
  const listed = status?.phase === 'playing' ? status.avatars : world.avatars;
  const takesUploads = status?.phase === 'playing' ? status.takesUploads : true;
  if (listed.length === 0) return null;

  const choices = [...listed, ...(takesUploads && upload?.id ? [{ id: upload.id, name: 'My own' }] : [])];
  const shown = choices.some(({ id }) => id === chosen) ? chosen : '';
  return (
    <fieldset class="field avatars">
      <legend>Avatar</legend>
      <div class="choices">
        {choices.map(({ id, name }) => (
          <label key={id}>
            <input type="radio" name="avatar" checked={id === shown} onChange={() => onChoose(id)} />
            <bdi>{name || 'Traveler'}</bdi>
          </label>
        ))}
      </div>
      {takesUploads && upload && <OwnAvatar {...props} upload={upload} />}
    </fieldset>
  );
}
