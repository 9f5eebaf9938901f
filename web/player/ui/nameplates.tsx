import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { NameplateSpot } from '../../render/report.ts';
import type { Game } from '../game.ts';
import { type Anchor, followBubbles } from './bubbles.ts';
import { arrangePlates, type Lifts, PLATE_HEIGHT_PIXELS, type Plate } from './nameplate-layout.ts';
import { toneOf } from './widgets.tsx';

const FONT = '13px system-ui, sans-serif';
const PADDING_PIXELS = 18;
const MAX_WIDTH_PIXELS = 320;
const MIN_BAR_PIXELS = 56;
const PRECEDENCE_METRES = 100;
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

function textOf({ name, team, label }: NameplateSpot): string {
  // Isolated, so that a name cannot turn round what follows it.
  return team || (name && label) ? [`\u2068${name}\u2069`, team, label].filter(Boolean).join(' · ') : name || label;
}

/** One plate's element. It is written to only where it changes, since that happens on every frame. */
class PlateElement {
  readonly element = document.createElement('bdi');
  #look = '';
  #lift = -1;

  show({ npc, bar, color }: NameplateSpot, text: string, { x, y, width }: Plate, lift: number, speaks: boolean): void {
    const { element } = this;
    const { style } = element;
    style.transform = `translate(${Math.round(x - width / 2)}px, ${Math.round(y - PLATE_HEIGHT_PIXELS)}px)`;
    if (lift !== this.#lift) style.translate = `0 -${lift}px`;
    this.#lift = lift;

    const look = `${speaks} ${bar} ${color} ${text}`;
    if (look === this.#look) return;
    this.#look = look;
    element.className = `nameplate${npc ? ' npc' : ''}${color === null ? '' : ' toned'}${text ? '' : ' bare'}`;
    element.classList.toggle('speaking', speaks);
    style.width = `${width}px`;
    style.setProperty('--tone', toneOf(color)['--tone'] ?? null);
    element.textContent = text;
    if (bar !== null) element.append(Object.assign(document.createElement('progress'), { value: bar }));
  }
}

/** Returns what shows a frame's plates in `layer`, and gives the tops of the players'. Preact would take several times as long. */
function followPlates(layer: HTMLElement, { voice, chat }: Game): (spots: NameplateSpot[]) => Anchor[] {
  const widthOf = makeRuler();
  const shown = new Map<string, PlateElement>();
  let lifts: Lifts = new Map();
  return (spots) => {
    if (spots.length + shown.size === 0) return [];
    const [across, down] = [innerWidth, innerHeight];
    const plates = spots.map((spot) => {
      const text = textOf(spot);
      const width = Math.max(widthOf(text), spot.bar === null ? 0 : MIN_BAR_PIXELS);
      const key = `${spot.npc ? 'npc' : 'player'} ${spot.id}`;
      const speaks = !spot.npc && voice.speaking.get().has(spot.id);
      const hasWords = speaks || (!spot.npc && chat.bubbles.get().has(spot.id));
      // In a crowd, it is these plates that must not be left out.
      const distance = hasWords ? spot.distance - PRECEDENCE_METRES : spot.distance;
      return { key, x: spot.x * across, y: spot.y * down, width, distance, spot, text, speaks };
    });
    lifts = arrangePlates(plates, lifts);
    for (const [key, { element }] of shown) if (!lifts.has(key) && shown.delete(key)) element.remove();
    const anchors: Anchor[] = [];
    for (const plate of plates) {
      const lift = lifts.get(plate.key);
      if (lift === undefined) continue;
      const known = shown.get(plate.key);
      const each = known ?? new PlateElement();
      each.show(plate.spot, plate.text, plate, lift, plate.speaks);
      const { id, npc, distance } = plate.spot;
      if (!npc) anchors.push({ player: id, x: plate.x, y: plate.y - PLATE_HEIGHT_PIXELS - lift, distance });
      if (known) continue;
      shown.set(plate.key, each);
      layer.append(each.element);
    }
    return anchors;
  };
}

export function Nameplates({ game }: { game: Game }): VNode {
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!layer.current) return;
    const { session, chat } = game;
    const [showPlates, showBubbles] = [followPlates(layer.current, game), followBubbles(layer.current, chat)];
    const follow = (): void => {
      const { nameplates = [], ownHead } = session.frame.get() ?? {};
      const anchors = showPlates(nameplates);
      const player = session.status.get()?.player ?? 0;
      if (ownHead) anchors.push({ ...ownHead, player, x: ownHead.x * innerWidth, y: ownHead.y * innerHeight });
      showBubbles(anchors);
    };
    follow();
    return session.frame.subscribe(follow);
  }, [game]);
  return <div ref={layer} class="nameplates" style={{ font: FONT, lineHeight: `${PLATE_HEIGHT_PIXELS}px` }} />;
}
