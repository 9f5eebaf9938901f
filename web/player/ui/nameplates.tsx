import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import type { NameplateSpot } from '../../render/view.ts';
import type { Session } from '../session.ts';

/** Nameplates shrink beyond this distance, but only so far that they can still be read. */
const FULL_SIZE_METRES = 9;
const MIN_SCALE = 0.78;

function Nameplate({ spot }: { spot: NameplateSpot }): VNode {
  const scale = Math.min(Math.max(FULL_SIZE_METRES / spot.distance, MIN_SCALE), 1);
  const style = {
    transform: `translate(${spot.x * 100}cqw, ${spot.y * 100}cqh) translate(-50%, -100%) scale(${scale})`,
    zIndex: -Math.round(spot.distance * 10),
  };
  return (
    <bdi class="nameplate" style={style}>
      {spot.name}
    </bdi>
  );
}

export function Nameplates({ session }: { session: Session }): VNode {
  const spots = useStore(session.frame)?.nameplates ?? [];
  return (
    <div class="nameplates">
      {spots.map((spot) => (
        <Nameplate key={spot.id} spot={spot} />
      ))}
    </div>
  );
}
