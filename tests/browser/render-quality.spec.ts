// The governor is plain logic over a given clock, so these need no browser.

import { expect, test } from '@playwright/test';
import {
  drawingSize,
  FIRST_PATIENCE,
  type Level,
  MIN_WINDOW_FRAMES,
  QUICK_WORK_MS,
  QualityGovernor,
  SLOW_WORK_MS,
  WINDOW_MS,
} from '../../web/render/quality.ts';

/** Feeds whole windows of frames, each with one long hitch, and returns the level after them. */
function run(governor: QualityGovernor, workMs: number, windows: number): Level {
  for (let frame = 0; frame < windows * MIN_WINDOW_FRAMES; frame++) {
    governor.observe(frame % MIN_WINDOW_FRAMES === 0 ? 500 : workMs, frame * WINDOW_MS);
  }
  return governor.level('auto');
}

test('software starts low, hardware starts high, and a choice overrides both', () => {
  expect(new QualityGovernor(true).level('auto').quality).toBe('low');
  expect(new QualityGovernor(false).level('auto').quality).toBe('high');
  expect(new QualityGovernor(true).level('medium').quality).toBe('medium');
});

test('quality holds between its thresholds, and reaches both ends beyond them', () => {
  const governor = new QualityGovernor(false);
  const first = governor.level('auto');
  expect(run(governor, SLOW_WORK_MS, 50)).toBe(first);
  expect(run(governor, QUICK_WORK_MS, 50)).toBe(first);
  expect(run(governor, SLOW_WORK_MS + 1, 50)).toBe(governor.level('low'));
  expect(run(governor, QUICK_WORK_MS - 1, 2000)).toBe(governor.level('high'));
});

test('each step down doubles the wait before a step up', () => {
  const governor = new QualityGovernor(false);
  const first = governor.level('auto');
  for (const patience of [2 * FIRST_PATIENCE, 4 * FIRST_PATIENCE]) {
    const lower = run(governor, SLOW_WORK_MS + 1, 1);
    expect(lower).not.toBe(first);
    expect(run(governor, 1, patience - 1)).toBe(lower);
    expect(run(governor, 1, 1)).toBe(first);
  }
});

test('a large or dense screen stays within the pixels of its level', () => {
  const high = new QualityGovernor(false).level('high');
  expect(drawingSize({ width: 400, height: 800, pixelRatio: 3 }, high)).toEqual([800, 1600]);
  const [width, height] = drawingSize({ width: 3840, height: 2160, pixelRatio: 2 }, high);
  expect((width * height) / high.maxPixels).toBeCloseTo(1);
  expect(width / height).toBeCloseTo(16 / 9);
});
