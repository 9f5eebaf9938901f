// The layout is plain logic, so these need no browser.

import { expect, test } from '@playwright/test';
import { arrangePlates, PLATE_HEIGHT_PIXELS, type Plate } from '../../web/player/ui/nameplate-layout.ts';

const plate = (key: string, x: number, distance: number): Plate => ({ key, x, y: 200, width: 80, distance });

test('in a huddle the nearest names stack, and the rest are left out', () => {
  const huddle = [9, 3, 7, 5, 11].map((distance) => plate(`at ${distance}`, 100 + distance, distance));
  const lifts = arrangePlates([...huddle, plate('apart', 300, 20)], new Map());
  expect([...lifts.keys()]).toEqual(['at 3', 'at 5', 'at 7', 'apart']);
  const [first = 1, second = 0, third = 0, apart] = lifts.values();
  expect([first, apart]).toEqual([0, 0]);
  expect(Math.min(second - first, third - second)).toBeGreaterThanOrEqual(PLATE_HEIGHT_PIXELS);
});

test('two names at one distance do not trade places', () => {
  const before = arrangePlates([plate('a', 100, 5), plate('b', 110, 5.1)], new Map());
  expect(arrangePlates([plate('a', 100, 5.1), plate('b', 110, 5)], before)).toEqual(before);
});
