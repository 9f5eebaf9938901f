import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import type { Session } from '../session.ts';
import { arrangePlates, type Lifts, PLATE_HEIGHT_PIXELS } from './nameplate-layout.ts';

const FONT = '13px system-ui, sans-serif';
const PADDING_PIXELS = 18;
const MAX_WIDTH_PIXELS = 220;
const MAX_MEASURED_NAMES = 1024;

/** Measures on a canvas, since asking the page would lay it out on every frame. */
function makeRuler(): (name: string) => number {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  if (!pen) return () => MAX_WIDTH_PIXELS;
  pen.font = FONT;
  const widths = new Map<string, number>();
  return (name) => {
    if (widths.size > MAX_MEASURED_NAMES) widths.clear();
    const width =
      widths.get(name) ?? Math.min(Math.ceil(pen.measureText(name).width) + PADDING_PIXELS, MAX_WIDTH_PIXELS);
    widths.set(name, width);
    return width;
  };
}

export function Nameplates({ session }: { session: Session }): VNode {
  const widthOf = useMemo(makeRuler, []);
  const plates = (useStore(session.frame)?.nameplates ?? []).map((spot) => ({
    ...spot,
    key: `${spot.npc ? 'npc' : 'player'} ${spot.id}`,
    x: spot.x * innerWidth,
    y: spot.y * innerHeight,
    width: widthOf(spot.name),
  }));
  const lifts = useRef<Lifts>(new Map());
  lifts.current = arrangePlates(plates, lifts.current);
  return (
    <div class="nameplates" style={{ font: FONT, lineHeight: `${PLATE_HEIGHT_PIXELS}px` }}>
      {plates
        .filter(({ key }) => lifts.current.has(key))
        .map(({ key, name, npc, x, y, width }) => (
          <bdi
            key={key}
            class={npc ? 'nameplate npc' : 'nameplate'}
            style={{
              width: `${width}px`,
              transform: `translate(${x - width / 2}px, ${y - PLATE_HEIGHT_PIXELS}px)`,
              translate: `0 -${lifts.current.get(key)}px`,
            }}
          >
            {name}
          </bdi>
        ))}
    </div>
  );
}
