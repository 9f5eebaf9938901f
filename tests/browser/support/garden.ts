// What tests know of the yard's looks and layout.

import { expect } from '@playwright/test';
import { type ColorTest, hsv, type Region } from './pixels.ts';
import type { Player, PlayReport } from './player.ts';

export const WALL_Z = -5;

function hueBetween(from: number, to: number): ColorTest {
  return (color) => {
    const { hue, saturation } = hsv(color);
    return hue >= from && hue <= to && saturation > 0.5;
  };
}

export const COATS = {
  teal: { index: 1, test: hueBetween(165, 197) },
  violet: { index: 2, test: hueBetween(232, 275) },
};

export const isFlame: ColorTest = ([red, green, blue]) => red > 235 && green > 185 && red - blue > 35;

/** Where the one other traveler is on screen: below its nameplate, by a size that falls with distance. */
function figureOf({ frame }: PlayReport): Region {
  const [plate] = frame.nameplates;
  if (!plate) throw new Error('Nobody else is in view.');
  const metre = 1 / plate.distance;
  return {
    left: plate.x - 0.45 * metre,
    right: plate.x + 0.45 * metre,
    top: plate.y + 0.3 * metre,
    bottom: plate.y + 1.8 * metre,
  };
}

/** The share of the other traveler's figure whose pixels pass the test. */
export async function shareOfFigure(watcher: Player, test: ColorTest, pictureName?: string): Promise<number> {
  const picture = await watcher.picture(pictureName);
  return picture.share(test, figureOf(await watcher.report()));
}

export async function expectCoatInView(watcher: Player, coat: { test: ColorTest }, pictureName: string): Promise<void> {
  // From the front, only the hood and the cloak's edges show: about 4% of the figure's box.
  await expect.poll(() => shareOfFigure(watcher, coat.test, pictureName)).toBeGreaterThan(0.02);
}
