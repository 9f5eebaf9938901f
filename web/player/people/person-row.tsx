import { AudioLines, ChevronDown, ChevronUp } from 'lucide';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Person } from '../../bridge/messages.ts';
import { Icon } from '../../common/icon.tsx';
import type { Desk } from '../../common/moderation/desk.ts';
import type { Reason } from '../../common/moderation/routes.ts';
import { FollowedSanctions } from '../../common/moderation/sanctions.tsx';
import { useStore, useStorePart } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { ReportForm } from './report-form.tsx';

const VOLUME = { min: 0, max: 2, step: 0.1 };

interface Props {
  game: Game;
  person: Person;
  /** Null unless the player is a moderator. */
  desk: Desk | null;
  isBlocked: boolean;
  isOpen: boolean;
  onToggle: () => void;
  onBlock: () => void;
  onReport: (reason: Reason, note: string) => Promise<void>;
}

function Choices({ game, person, desk, isBlocked, onBlock, onReport }: Props): VNode {
  const { session, input, voice, chat } = game;
  const { id, name, present } = person;
  const volume = useStore(voice.volumes).get(id) ?? 1;
  const [isReporting, setReporting] = useState(false);
  if (isReporting) {
    const send = (reason: Reason, note: string): Promise<void> =>
      onReport(reason, note).then(() => setReporting(false));
    return <ReportForm name={name} onSend={send} onCancel={() => setReporting(false)} />;
  }
  const whisper = (): void => {
    chat.to.set({ id, name });
    input.panel.set('chat');
  };
  return (
    <>
      {voice.isOffered && present && !isBlocked && (
        <label class="field">
          <span>Volume: {Math.round(volume * 100)}%</span>
          <input
            type="range"
            {...VOLUME}
            value={volume}
            onInput={(event) => voice.setVolume(id, event.currentTarget.valueAsNumber)}
          />
        </label>
      )}
      <div class="actions">
        <button class="button" type="button" disabled={!present || isBlocked} onClick={whisper}>
          Whisper
        </button>
        <button class="button" type="button" data-once onClick={onBlock}>
          {isBlocked ? 'Unblock' : 'Block'}
        </button>
        <button class="button" type="button" onClick={() => setReporting(true)}>
          Report
        </button>
      </div>
      {desk && <FollowedSanctions desk={desk} room={session.room} id={id} name={name} />}
    </>
  );
}

export function PersonRow(props: Props): VNode {
  const { game, person, isBlocked, isOpen, onToggle } = props;
  const speaks = useStorePart(game.voice.speaking, (speaking) => speaking.has(person.id));
  const where = !person.present ? 'has left' : person.metres === null ? 'elsewhere' : `${Math.round(person.metres)} m`;
  return (
    <li class={speaks ? 'person speaking' : 'person'}>
      <button type="button" aria-expanded={isOpen} data-once onClick={onToggle}>
        <bdi>{person.name}</bdi>
        {speaks && (
          <span class="speaks">
            <Icon of={AudioLines} label="Speaking" />
          </span>
        )}
        <span class="muted">
          {isBlocked ? 'blocked' : where} · no. {person.id}
        </span>
        <Icon of={isOpen ? ChevronUp : ChevronDown} />
      </button>
      {isOpen && (
        <div class="stack">
          <Choices {...props} />
        </div>
      )}
    </li>
  );
}
