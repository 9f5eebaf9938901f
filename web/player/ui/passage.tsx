import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import type { Session } from '../session.ts';

/** Darkens the world while the traveler is in a portal, and lifts on each new place with its title. */
export function Passage({ session }: { session: Session }): VNode | null {
  const status = useStore(session.status);
  if (!status) return null;
  return (
    <div class="passage">
      <div class={status.crossing ? 'veil drawn' : 'veil'}>{status.crossing && <p>Loading the way ahead…</p>}</div>
      {/* A new key plays the animation again. The header names the place for screen readers. */}
      <div key={status.place} class="arrival" aria-hidden="true">
        {status.placeTitle && <p dir="auto">{status.placeTitle}</p>}
      </div>
    </div>
  );
}
