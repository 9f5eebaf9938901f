import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Profile } from '../../bridge/messages.ts';
import { Facts } from '../../common/facts.tsx';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { helpFor, layout } from '../input/labels.ts';
import { QUALITIES, rememberProfile, SENSITIVITY, VOLUME } from '../memory.ts';
import type { WorldInfo } from '../preflight.ts';
import type { Session } from '../session.ts';
import { BeginAnewButton, CompanyLink, EarlierTravelerButton, JourneyFileButtons } from './company.tsx';
import { Panel } from './panel.tsx';
import { ProfileForm } from './profile-form.tsx';

interface SliderProps {
  session: Session;
  setting: 'volume' | 'sensitivity';
  label: string;
  range: { min: number; max: number; step: number };
}

function Slider({ session, setting, label, range }: SliderProps): VNode {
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

function SettingsFields({ session }: { session: Session }): VNode {
  const settings = useStore(session.settings);
  return (
    <>
      <fieldset class="field">
        <legend>Quality</legend>
        <div class="choices">
          {QUALITIES.map((quality) => (
            <label key={quality}>
              <input
                type="radio"
                name="quality"
                checked={quality === settings.quality}
                onChange={() => session.changeSettings({ quality })}
              />
              {quality}
            </label>
          ))}
        </div>
      </fieldset>
      <Slider session={session} setting="volume" label="Volume" range={VOLUME} />
      <Slider session={session} setting="sensitivity" label="Look sensitivity" range={SENSITIVITY} />
    </>
  );
}

/** A room learns a name and a coat only on admission. The token brings the traveler back where it stood. */
function rejoinAs(profile: Profile): void {
  rememberProfile(profile);
  location.reload();
}

export function PauseMenu({ game, world, profile }: { game: Game; world: WorldInfo; profile: Profile }): VNode {
  const { session, input } = game;
  const { solo, start } = session.options;
  const help = Object.entries(helpFor(useStore(input.device), useStore(layout), input.actions));
  const chosen = useRef(profile);
  return (
    <Panel input={input} title="Menu" closeLabel="Resume" wide>
      <div class="columns">
        <section aria-label="Controls">
          <p class="muted">The world goes on while this is open.</p>
          <Facts
            facts={Object.fromEntries(
              help.map(([name, keys]) =>
                solo && name === 'Chat' ? ['Log', keys?.replace(name, 'Log')] : [name, keys],
              ),
            )}
          />
        </section>
        <section class="stack" aria-label="Settings">
          <SettingsFields session={session} />
          <ProfileForm
            coats={world.coats}
            current={profile}
            chosen={chosen}
            submitLabel="Save and rejoin"
            onSubmit={rejoinAs}
          />
        </section>
      </div>
      <footer>
        {(solo || session.status.get()?.offersSolo) && <CompanyLink session={session} chosen={chosen} />}
        {!solo && <EarlierTravelerButton session={session} site={world.pass.site} />}
        {solo && !start && <JourneyFileButtons session={session} onChosen={() => input.panel.set(null)} />}
        {solo && !start && <BeginAnewButton session={session} />}
      </footer>
    </Panel>
  );
}
