import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arrangePlates, PLATE_HEIGHT_PIXELS, type Plate } from '../../web/player/ui/nameplate-layout.ts';

const plate = (key: string, x: number, distance: number): Plate => ({ key, x, y: 200, width: 80, distance });

test('in a huddle the nearest names stack, and the rest are left out', () => {
  const huddle = [9, 3, 7, 5, 11].map((distance) => plate(`at ${distance}`, 100 + distance, distance));
  const lifts = arrangePlates([...huddle, plate('apart', 300, 20)], new Map());
  assert.deepEqual([...lifts.keys()], ['at 3', 'at 5', 'at 7', 'apart']);
  const [first = 1, second = 0, third = 0, apart] = lifts.values();
  assert.deepEqual([first, apart], [0, 0]);
  assert.ok(Math.min(second - first, third - second) >= PLATE_HEIGHT_PIXELS);
});

test('two names at one distance do not trade places', () => {
  const before = arrangePlates([plate('a', 100, 5), plate('b', 110, 5.1)], new Map());
  assert.deepEqual(arrangePlates([plate('a', 100, 5.1), plate('b', 110, 5)], before), before);
});
