// What tests know of the bundled game's looks and layout.

import { type ColorTest, hsv, type Region } from './pixels.ts';
import type { PlayReport } from './player.ts';

export const WALL_Z = -5;

function hueBetween(from: number, to: number): ColorTest {
  return (color) => {
    const { hue, saturation } = hsv(color);
    return hue >= from && hue <= to && saturation > 0.4;
  };
}

export const COATS = {
  teal: { index: 1, test: hueBetween(160, 200) },
  violet: { index: 2, test: hueBetween(235, 285) },
};

export const isFlame: ColorTest = ([red, green, blue]) => red > 235 && green > 185 && red - blue > 35;

/** Where the one other traveler is on screen: below its nameplate, by a size that falls with distance. */
export function figureOf({ frame }: PlayReport): Region {
  const [plate] = frame.nameplates;
  if (!plate) throw new Error('Nobody else is in view.');
  const metre = 1 / plate.distance;
  return { left: plate.x - 0.35 * metre, right: plate.x + 0.35 * metre, top: plate.y, bottom: plate.y + 1.6 * metre };
}
