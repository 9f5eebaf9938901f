import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import type { Game } from '../game.ts';
import { actionLabel, layout } from '../input/labels.ts';
import { THRESHOLD, VOLUME } from '../memory.ts';
import { Slider } from '../ui/menus/slider.tsx';
import { Panel } from '../ui/panel.tsx';
import '../styles/voice-panel.css';
import type { VoiceChat } from './voice-chat.ts';

interface Device {
  id: string;
  label: string;
}

/** A browser names them only once it has been allowed to use one. */
function useMicrophones(isOn: boolean): Device[] {
  const [devices, setDevices] = useState<Device[]>([]);
  useEffect(() => {
    const list = async (): Promise<void> => {
      const all = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
      const named = all.filter(({ kind, deviceId, label }) => kind === 'audioinput' && label && deviceId !== 'default');
      setDevices(named.map(({ deviceId, label }) => ({ id: deviceId, label })));
    };
    if (isOn || devices.length === 0) void list();
    navigator.mediaDevices?.addEventListener('devicechange', list);
    return () => navigator.mediaDevices?.removeEventListener('devicechange', list);
  }, [isOn, devices.length]);
  return devices;
}

function Meter({ voice }: { voice: VoiceChat }): VNode {
  const reading = useStore(voice.reading);
  const { min, max } = THRESHOLD;
  return (
    <label class="field">
      <span>
        {!reading ? 'Level, once the microphone is on' : reading.sending ? 'Level: being sent' : 'Level: not sent'}
      </span>
      <progress
        class={reading?.sending ? 'level sending' : 'level'}
        max={max - min}
        value={Math.max((reading?.decibels ?? min) - min, 0)}
      />
    </label>
  );
}

export function VoicePanel({ game: { session, input, voice } }: { game: Game }): VNode {
  const settings = useStore(session.settings);
  const microphone = useStore(voice.microphone);
  const problem = useStore(voice.problem);
  const key = actionLabel('microphone', useStore(input.device), useStore(layout));
  const devices = [{ id: '', label: "The browser's choice" }, ...useMicrophones(microphone === 'on')];
  return (
    <Panel input={input} title="Voice" closeLabel="Done">
      <button
        class={microphone === 'off' ? 'button primary' : 'button grave'}
        type="button"
        data-once
        onClick={() => voice.toggle()}
      >
        {microphone === 'off' ? 'Turn the microphone on' : 'Turn the microphone off'}
      </button>
      {problem && (
        <p role="alert" class="bad">
          {asSentence(problem)}
        </p>
      )}
      <fieldset class="field">
        <legend>While it is on</legend>
        <div class="choices plain">
          {[false, true].map((pushToTalk) => (
            <label key={pushToTalk}>
              <input
                type="radio"
                name="mode"
                checked={pushToTalk === settings.pushToTalk}
                onChange={() => session.changeSettings({ pushToTalk })}
              />
              {pushToTalk ? 'Push to talk' : 'Open microphone'}
            </label>
          ))}
        </div>
      </fieldset>
      <Meter voice={voice} />
      {settings.pushToTalk ? (
        <p class="muted">Nothing is sent unless you hold {key ? <kbd>{key}</kbd> : 'the button on the screen'}.</p>
      ) : (
        <Slider session={session} setting="threshold" label="Send only what is louder than this" range={THRESHOLD} />
      )}
      <fieldset class="field devices">
        <legend>Microphone</legend>
        {devices.map(({ id, label }) => (
          <label key={id} class="tickbox">
            <input
              type="radio"
              name="device"
              checked={id === settings.microphone}
              onChange={() => session.changeSettings({ microphone: id })}
            />
            <bdi>{label}</bdi>
          </label>
        ))}
      </fieldset>
      <label class="tickbox">
        <input
          type="checkbox"
          checked={settings.echoCancellation}
          onChange={(event) => session.changeSettings({ echoCancellation: event.currentTarget.checked })}
        />
        Cancel the echo of loudspeakers
      </label>
      <Slider session={session} setting="voices" label="Volume of voices" range={VOLUME} />
    </Panel>
  );
}
