import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Profile } from '../../../bridge/messages.ts';
import { Facts } from '../../../common/facts.tsx';
import { OUTSIDE_FRAME } from '../../../common/frame.ts';
import { siteUrl } from '../../../common/site.ts';
import { useStore } from '../../../common/store.ts';
import type { Game } from '../../game.ts';
import type { Camera } from '../../input/camera.ts';
import { helpFor, layout } from '../../input/labels.ts';
import { QUALITIES, rememberProfile, SENSITIVITY, VOLUME } from '../../memory.ts';
import type { WorldInfo } from '../../preflight.ts';
import type { Session } from '../../session.ts';
import { Panel } from '../panel.tsx';
import { AccountButton, useMe } from './account.tsx';
import { BeginAnewButton, CompanyLink, EarlierTravelerButton, JourneyFileButtons } from './company.tsx';
import { ProfileForm } from './profile-form.tsx';
import { Slider } from './slider.tsx';

function ViewField({ camera }: { camera: Camera }): VNode {
  const firstPerson = useStore(camera.firstPerson);
  return (
    <fieldset class="field">
      <legend>View</legend>
      <div class="choices">
        {[false, true].map((isFirst) => (
          <label key={isFirst}>
            <input type="radio" name="view" checked={isFirst === firstPerson} onChange={() => camera.switchView()} />
            {isFirst ? 'First person' : 'Third person'}
          </label>
        ))}
      </div>
    </fieldset>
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
      <div class="volumes">
        <Slider session={session} setting="music" label="Music" range={VOLUME} />
        <Slider session={session} setting="effects" label="Effects" range={VOLUME} />
        <Slider session={session} setting="ambience" label="Ambience" range={VOLUME} />
      </div>
      <Slider session={session} setting="sensitivity" label="Look sensitivity" range={SENSITIVITY} />
    </>
  );
}

/** A room learns a name, a coat and an avatar only on admission. The token brings the traveler back where it stood. */
function rejoinAs(world: WorldInfo, profile: Profile): void {
  rememberProfile(world.destination.world.id, profile);
  location.reload();
}

/** What has to do with other people, and with other devices. */
function Company({ game }: { game: Game }): VNode {
  const { account } = useMe(game.session);
  return (
    <div class="button-row">
      <button class="button" type="button" onClick={() => game.input.panel.set('people')}>
        People
      </button>
      {game.voice.isOffered && (
        <button class="button" type="button" onClick={() => game.input.panel.set('voice')}>
          Voice
        </button>
      )}
      <button class="button" type="button" onClick={() => game.input.panel.set('invitation')}>
        Invite a friend
      </button>
      {!account && (
        <AccountButton game={game} page="register">
          Keep my progress
        </AccountButton>
      )}
      <AccountButton game={game} page={account ? 'overview' : 'sign-in'}>
        {account ? <bdi>Account: {account.name}</bdi> : 'Sign in'}
      </AccountButton>
      {account?.moderator && (
        <a class="button" href={siteUrl('/moderate.html')} {...OUTSIDE_FRAME}>
          Moderate
        </a>
      )}
    </div>
  );
}

export function PauseMenu({ game, world, profile }: { game: Game; world: WorldInfo; profile: Profile }): VNode {
  const { session, input } = game;
  const { solo, start } = session.options;
  const help = Object.entries(helpFor(useStore(input.device), useStore(layout), input));
  const { account } = useMe(session);
  const chosen = useRef(profile);
  return (
    <Panel input={input} title="Menu" closeLabel="Resume" look="wide">
      {!solo && <Company game={game} />}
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
          {input.camera.canSwitch && <ViewField camera={input.camera} />}
          <ProfileForm
            session={session}
            world={world}
            current={profile}
            chosen={chosen}
            submitLabel="Save and rejoin"
            onSubmit={(changed) => rejoinAs(world, changed)}
          />
        </section>
      </div>
      <footer>
        {(solo || session.status.get()?.offersSolo) && <CompanyLink session={session} world={world} chosen={chosen} />}
        {!solo && <EarlierTravelerButton destination={world.destination} />}
        {solo && !start && <JourneyFileButtons session={session} onChosen={() => input.panel.set(null)} />}
        {solo && !start && <BeginAnewButton session={session} />}
        {!solo && !account && (
          <AccountButton game={game} page="overview">
            My data
          </AccountButton>
        )}
        {!start && (
          <a class="button" href={siteUrl('/worlds')} {...OUTSIDE_FRAME}>
            All worlds
          </a>
        )}
      </footer>
    </Panel>
  );
}
