import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { addressFor } from '../options.ts';
import type { Session } from '../session.ts';

/** Leads from a room to a solo journey in its world, and back. Each keeps its own progress. */
export function CompanyLink({ session: { options } }: { session: Session }): VNode {
  return (
    <a class="button" href={addressFor(!options.solo)}>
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

/** It takes a second press, since a shared room offers no way back. */
export function BeginAnewButton({ session }: { session: Session }): VNode {
  const [asked, setAsked] = useState(false);
  return (
    <button
      class={asked ? 'button grave' : 'button'}
      type="button"
      onClick={() => (asked ? session.beginAnew() : setAsked(true))}
      onBlur={() => setAsked(false)}
    >
      {asked ? 'Leave this journey behind?' : 'Begin a new journey'}
    </button>
  );
}
