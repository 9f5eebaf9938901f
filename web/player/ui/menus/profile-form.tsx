import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Profile } from '../../../bridge/messages.ts';
import { isOverlooked } from '../../../common/frame.ts';
import { asOneLine, isVisible } from '../../../common/text.ts';
import type { WorldInfo } from '../../preflight.ts';
import type { Session } from '../../session.ts';
import { AvatarPicker } from './avatar-picker.tsx';

const MAX_NAME_LENGTH = 24;

interface ProfileFormProps {
  session: Session;
  world: WorldInfo;
  /** Without a name on first entry. */
  current: Profile;
  /** Is kept up to date with what the form holds, for a link that leaves the page. */
  chosen: { current: Profile };
  /** Goes into the field while that is empty. */
  suggestedName?: string;
  submitLabel: string;
  onSubmit: (profile: Profile) => void;
}

function CoatPicker(props: { coats: string[]; chosen: number; onChoose: (coat: number) => void }): VNode {
  return (
    <fieldset class="field">
      <legend>Coat</legend>
      <div class="coats">
        {props.coats.map((color, index) => (
          <input
            key={index}
            type="radio"
            name="coat"
            aria-label={`Coat ${index + 1}`}
            style={{ backgroundColor: color }}
            checked={index === props.chosen % props.coats.length}
            onChange={() => props.onChoose(index)}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function ProfileForm({
  session,
  world,
  current,
  chosen,
  suggestedName = '',
  submitLabel,
  onSubmit,
}: ProfileFormProps): VNode {
  const [typed, setTyped] = useState(current.name);
  const [coat, setCoat] = useState(current.coat);
  const [avatar, setAvatar] = useState(current.avatar);
  const nameField = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!current.name && !isOverlooked()) nameField.current?.focus();
  }, []);
  useEffect(() => setTyped((now) => now || [...suggestedName].slice(0, MAX_NAME_LENGTH).join('')), [suggestedName]);

  const name = isVisible(typed) ? asOneLine(typed) : '';
  chosen.current = { name: name || current.name, coat, avatar };
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit({ name, coat, avatar });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        <span>Your name</span>
        <input
          ref={nameField}
          type="text"
          autocomplete="nickname"
          spellcheck={false}
          maxLength={MAX_NAME_LENGTH}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {!name && asOneLine(typed) && <p class="bad">A name needs a character that can be seen.</p>}
      <AvatarPicker session={session} world={world} chosen={avatar} onChoose={setAvatar} />
      {world.coats.length > 1 && <CoatPicker coats={world.coats} chosen={coat} onChoose={setCoat} />}
      <button
        class={current.name ? 'button' : 'button primary'}
        type="submit"
        disabled={name === '' || (name === current.name && coat === current.coat && avatar === current.avatar)}
      >
        {submitLabel}
      </button>
    </form>
  );
}
