// Keeps nameplates from covering each other: one that would is raised, or else left out.

export const PLATE_HEIGHT_PIXELS = 22;
const GAP_PIXELS = 2;
/** Any higher, and it is no longer clear whose it is. */
const LIFTS = [0, 1, 2].map((row) => row * (PLATE_HEIGHT_PIXELS + GAP_PIXELS));

/** In pixels; `x` and `y` are the middle of its lower edge, just over the head. */
export interface Plate {
  key: string;
  x: number;
  y: number;
  width: number;
  distance: number;
}

/** How far each plate that is shown is raised, by its key. */
export type Lifts = ReadonlyMap<string, number>;

/** A plate that sits right over its head counts as this much nearer, so that two at one distance do not flicker. */
const INCUMBENT_METRES = 2;

type Box = Pick<Plate, 'x' | 'y' | 'width'>;

function collide(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 + GAP_PIXELS && Math.abs(a.y - b.y) < PLATE_HEIGHT_PIXELS;
}

/** The nearest choose first. */
export function arrangePlates(plates: Plate[], before: Lifts): Lifts {
  const rank = ({ key, distance }: Plate): number => distance - (before.get(key) === 0 ? INCUMBENT_METRES : 0);
  const lifts = new Map<string, number>();
  const placed: Box[] = [];
  for (const { key, x, y, width } of plates.toSorted((a, b) => rank(a) - rank(b))) {
    for (const lift of LIFTS) {
      const box = { x, y: y - lift, width };
      if (placed.some((other) => collide(box, other))) continue;
      placed.push(box);
      lifts.set(key, lift);
      break;
    }
  }
  return lifts;
}
