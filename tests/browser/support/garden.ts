// What tests know of how travelers and their lantern look, and of the yard's layout.

import { expect } from '@playwright/test';
import { type ColorTest, hsv } from './pixels.ts';
import type { Player, Position, Sight } from './player.ts';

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

/** Each of these is of a traveler who faces +Z, with this centre. */
const hoodOf = ([x, y, z]: Position): Sight => ({
  at: [x, y + 0.62, z - 0.08],
  from: [-1, 0.3, 0],
  size: [0.12, 0.12],
});
/** Its flame fills about two thirds of this. */
export const lanternOf = ([x, y, z]: Position): Sight => ({
  at: [x - 0.42, y - 0.19, z + 0.16],
  from: [0, 0, 0.7],
  size: [0.04, 0.06],
});

// Others are shown a little in the past, so these look until the traveler has come there.

export async function expectCoatInView(
  watcher: Player,
  wearer: Position,
  coat: { test: ColorTest },
  pictureName: string,
): Promise<void> {
  await expect
    .poll(async () => (await watcher.look(hoodOf(wearer), pictureName)).share(coat.test))
    .toBeGreaterThan(0.9);
}

export async function expectLanternInHand(watcher: Player, bearer: Position, pictureName: string): Promise<void> {
  await watcher.until('the lantern is carried', ({ frame }) => frame.census.attachments === 1);
  await expect
    .poll(async () => (await watcher.look(lanternOf(bearer), pictureName)).share(isFlame))
    .toBeGreaterThan(0.4);
}
