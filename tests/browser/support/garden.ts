// What tests know of how travelers and their lantern look, and of the yard's layout.

import { expect } from '@playwright/test';
import { type ColorTest, hsv, type Region } from './pixels.ts';
import type { Player, PlayReport } from './player.ts';

export const WALL_Z = -5;

export function hueBetween(from: number, to: number): ColorTest {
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

/** In rough metres, right of and below a nameplate. */
const FIGURE: Region = { left: -0.45, right: 0.45, top: 0.3, bottom: 1.8 };

/** Where a part of the view around the one other traveler is on screen. Its size falls with distance. */
export function aroundOther({ frame }: PlayReport, { left, right, top, bottom }: Region): Region {
  const plate = frame.nameplates.find(({ npc }) => !npc);
  if (!plate) throw new Error('Nobody else is in view.');
  const { x, y, distance } = plate;
  return {
    left: x + left / distance,
    right: x + right / distance,
    top: y + top / distance,
    bottom: y + bottom / distance,
  };
}

/** The share of the other traveler's figure whose pixels pass the test. */
export async function shareOfFigure(watcher: Player, test: ColorTest, pictureName?: string): Promise<number> {
  const picture = await watcher.picture(pictureName);
  return picture.share(test, aroundOther(await watcher.report(), FIGURE));
}

export async function expectCoatInView(watcher: Player, coat: { test: ColorTest }, pictureName: string): Promise<void> {
  // From the front, only the hood and the cloak's edges show: about 4% of the figure's box.
  await expect.poll(() => shareOfFigure(watcher, coat.test, pictureName)).toBeGreaterThan(0.02);
}

export async function expectLanternInHand(watcher: Player, pictureName: string): Promise<void> {
  await watcher.until('the lantern is carried', ({ frame }) => frame.census.attachments === 1);
  await expect.poll(() => shareOfFigure(watcher, isFlame, pictureName)).toBeGreaterThan(0.003);
}
