import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import type { Session } from '../session.ts';

/** Darkens the world while the traveler is in a portal or waits for its ground, and lifts on each new place. */
export function Passage({ session }: { session: Session }): VNode | null {
  const status = useStore(session.status);
  if (!status) return null;
  const waits = status.crossing || status.awaitsGround;
  return (
    <div class="passage">
      <div class={waits ? 'veil drawn' : 'veil'}>{waits && <p>Loading the way ahead…</p>}</div>
      {/* A new key plays the animation again. */}
      <div key={status.place} class="unveiling" />
    </div>
  );
}

/** A new place's title, for a moment. It takes up room above the notices. The header says it for screen readers. */
export function Arrival({ session }: { session: Session }): VNode | null {
  const status = useStore(session.status);
  const [announced, setAnnounced] = useState('');
  if (!status?.placeTitle || status.place === announced) return null;
  return (
    <p
      key={status.place}
      class="arrival"
      dir="auto"
      aria-hidden="true"
      onAnimationEnd={() => setAnnounced(status.place)}
    >
      {status.placeTitle}
    </p>
  );
}
