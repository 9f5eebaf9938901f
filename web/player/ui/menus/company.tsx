import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Profile } from '../../../bridge/messages.ts';
import { recallIdentity, recallRoomTokens, rememberIdentity } from '../../../common/identity.ts';
import { useStore } from '../../../common/store.ts';
import { rememberProfile } from '../../memory.ts';
import { addressFor } from '../../options.ts';
import type { Destination, WorldInfo } from '../../preflight.ts';
import type { Session } from '../../session.ts';

/** Leads from a room to a solo journey in its world, and back. Each keeps its own progress; the `chosen` profile goes along. */
export function CompanyLink({
  session: { options },
  world,
  chosen,
}: {
  session: Session;
  world: WorldInfo;
  chosen: { current: Profile };
}): VNode {
  const keepProfile = (): void => {
    // A trial run has a name that nobody chose.
    if (!options.start) rememberProfile(world.destination.world.id, chosen.current);
  };
  return (
    <a class="button" href={addressFor(!options.solo)} onClick={keepProfile}>
      {options.solo ? 'Play with others' : 'Play alone'}
    </a>
  );
}

/** A browser may clear its storage, and a file also takes a solo journey to another one. */
export function JourneyFileButtons({ session, onChosen }: { session: Session; onChosen: () => void }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const earlier = useStore(session.putAside);
  const choose = ({ files }: HTMLInputElement): void => {
    if (files?.[0]) void session.importJourney(files[0]);
    onChosen();
  };
  return (
    <>
      <button class="button" type="button" onClick={() => session.send({ type: 'exportSave' })}>
        Export journey
      </button>
      <button class="button" type="button" onClick={() => picker.current?.click()}>
        Import journey…
      </button>
      {earlier && (
        <button class="button" type="button" onClick={() => void session.importJourney(earlier)}>
          Return to the earlier journey
        </button>
      )}
      <input ref={picker} type="file" hidden onChange={(event) => choose(event.currentTarget)} />
    </>
  );
}

/** In a room, a journey that was left behind is that of the identity before this one. An account goes back by signing out. */
export function EarlierTravelerButton({ destination: { site, room } }: { destination: Destination }): VNode | null {
  const [present, ...others] = recallIdentity(site);
  const older = recallRoomTokens(site, room).map(({ token }) => ({ site, token, hasAccount: false, inherits: false }));
  const earlier = [...others, ...older.slice(1)].find(({ token }) => token !== present?.token);
  if (!earlier || present?.hasAccount) return null;
  const goBack = (): void => {
    rememberIdentity(earlier);
    location.reload();
  };
  return (
    <button class="button" type="button" onClick={goBack}>
      Return to the earlier journey
    </button>
  );
}

/** It takes a second press, since only the last journey that was left behind can be returned to. */
export function BeginAnewButton({ session }: { session: Session }): VNode {
  const [asked, setAsked] = useState(false);
  const question = useStore(session.putAside)
    ? 'Leave this journey behind, and lose the earlier one?'
    : 'Leave this journey behind?';
  const account = session.visitor.get()?.me.get().account;
  return (
    <>
      <button
        class={asked ? 'button grave' : 'button'}
        type="button"
        onClick={() => (asked ? session.beginAnew() : setAsked(true))}
        onBlur={() => setAsked(false)}
      >
        {asked ? question : 'Begin a new journey'}
      </button>
      {!session.options.solo && (
        <p class="muted">
          You would be a new guest in every world of this site, without{' '}
          {account ? `the progress of your account, ${account.name}` : 'your progress'}. That is kept, and the menu
          leads back to it.
        </p>
      )}
    </>
  );
}
