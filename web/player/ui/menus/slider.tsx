import type { VNode } from 'preact';
import type { Volumes } from '../../../audio/mixer.ts';
import { useStore } from '../../../common/store.ts';
import type { Session } from '../../session.ts';

interface SliderProps {
  session: Session;
  setting: keyof Volumes | 'sensitivity' | 'voices' | 'threshold';
  label: string;
  range: { min: number; max: number; step: number };
}

export function Slider({ session, setting, label, range }: SliderProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="range"
        {...range}
        value={useStore(session.settings)[setting]}
        onInput={(event) => session.changeSettings({ [setting]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
}
