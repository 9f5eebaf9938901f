import { Mic, MicOff } from 'lucide';
import type { VNode } from 'preact';
import type { VoiceStanding } from '../../bridge/messages.ts';
import { Icon } from '../../common/icon.tsx';
import { useStore, useStorePart } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { actionLabel, layout } from '../input/labels.ts';
import { keepFocus } from '../ui/action-button.tsx';

const AUDIENCES: Record<VoiceStanding['reach'], string> = {
  off: '',
  muted: 'A moderator has muted you',
  silenced: 'Nobody can hear you just now',
  near: 'Those near you hear you',
  private: 'Private: only those in here hear you',
  stage: 'On stage: everyone here hears you',
  everywhere: 'The whole room hears you',
};

function audienceOf({ reach, hasChannel }: VoiceStanding): string {
  return hasChannel && ['near', 'stage', 'everywhere'].includes(reach)
    ? 'Only your channel hears you'
    : AUDIENCES[reach];
}

export function MicrophoneButton({ game: { session, input, voice } }: { game: Game }): VNode | null {
  const microphone = useStore(voice.microphone);
  const sending = useStorePart(voice.reading, (reading) => reading?.sending ?? false);
  const isOffered = useStorePart(session.status, () => voice.isOffered);
  const { pushToTalk } = useStore(session.settings);
  const key = actionLabel('microphone', useStore(input.device), useStore(layout));
  if (!isOffered) return null;
  return (
    <button
      class={`button chip microphone ${microphone}${sending ? ' sending' : ''}`}
      type="button"
      aria-label="Microphone"
      aria-pressed={microphone !== 'off'}
      data-once
      onMouseDown={keepFocus}
      onClick={() => voice.toggle()}
    >
      {key && (!pushToTalk || microphone === 'off') && <kbd>{key}</kbd>}
      <Icon of={microphone === 'off' ? MicOff : Mic} />
      <span>{{ off: 'Mic off', starting: 'Starting…', on: 'Mic on' }[microphone]}</span>
    </button>
  );
}

/** While the microphone is on: who would hear it, and for push to talk, what to hold. */
export function Audience({ game: { session, input, voice } }: { game: Game }): VNode | null {
  const isOn = useStore(voice.microphone) === 'on';
  const connected = useStore(voice.connected);
  const audience = useStorePart(session.status, (status) => (status ? audienceOf(status.voice) : ''));
  const { pushToTalk } = useStore(session.settings);
  const key = actionLabel('microphone', useStore(input.device), useStore(layout));
  if (!isOn) return null;
  const release = (): void => voice.press(false);
  return (
    <div class="audience">
      <p role="status">{connected ? audience : 'Connecting your voice…'}</p>
      {pushToTalk && (
        <button
          class="button chip hold"
          type="button"
          aria-label="Hold to talk"
          onMouseDown={keepFocus}
          onContextMenu={(event) => event.preventDefault()}
          onPointerDown={({ currentTarget, pointerId }) => {
            currentTarget.setPointerCapture(pointerId);
            voice.press(true);
          }}
          onLostPointerCapture={release}
        >
          {key && <kbd>{key}</kbd>}
          Hold to talk
        </button>
      )}
    </div>
  );
}
