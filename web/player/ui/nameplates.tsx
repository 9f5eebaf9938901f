import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { useStorePart } from '../../common/store.ts';
import type { NameplateSpot } from '../../render/report.ts';
import type { Session } from '../session.ts';
import { arrangePlates, type Lifts, PLATE_HEIGHT_PIXELS } from './nameplate-layout.ts';
import { toneOf } from './widgets.tsx';

const FONT = '13px system-ui, sans-serif';
const PADDING_PIXELS = 18;
const MAX_WIDTH_PIXELS = 320;
const MIN_BAR_PIXELS = 56;
const MAX_MEASURED_NAMES = 1024;
const NO_SPOTS: NameplateSpot[] = [];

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

function textOf({ name, team, label }: NameplateSpot): string {
  // Isolated, so that a name cannot turn round what follows it.
  return team || (name && label) ? [`\u2068${name}\u2069`, team, label].filter(Boolean).join(' · ') : name || label;
}

export function Nameplates({ session }: { session: Session }): VNode {
  const widthOf = useMemo(makeRuler, []);
  const spots = useStorePart(session.frame, (frame) => (frame?.nameplates.length ? frame.nameplates : NO_SPOTS));
  const plates = spots.map((spot) => ({
    ...spot,
    key: `${spot.npc ? 'npc' : 'player'} ${spot.id}`,
    x: spot.x * innerWidth,
    y: spot.y * innerHeight,
    text: textOf(spot),
    width: Math.max(widthOf(textOf(spot)), spot.bar === null ? 0 : MIN_BAR_PIXELS),
  }));
  const lifts = useRef<Lifts>(new Map());
  lifts.current = arrangePlates(plates, lifts.current);
  return (
    <div class="nameplates" style={{ font: FONT, lineHeight: `${PLATE_HEIGHT_PIXELS}px` }}>
      {plates
        .filter(({ key }) => lifts.current.has(key))
        // In an order that lasts, so that no element is moved in the document.
        .sort((a, b) => (a.key < b.key ? -1 : 1))
        .map(({ key, text, npc, bar, color, x, y, width }) => (
          <bdi
            key={key}
            class={`nameplate${npc ? ' npc' : ''}${color === null ? '' : ' toned'}${text ? '' : ' bare'}`}
            style={{
              ...toneOf(color),
              width: `${width}px`,
              transform: `translate(${x - width / 2}px, ${y - PLATE_HEIGHT_PIXELS}px)`,
              translate: `0 -${lifts.current.get(key)}px`,
            }}
          >
            {text}
            {bar !== null && <progress value={bar} />}
          </bdi>
        ))}
    </div>
  );
}
