import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  drawingSize,
  FIRST_PATIENCE,
  type Level,
  MIN_WINDOW_FRAMES,
  QUICK_WORK_MS,
  QualityGovernor,
  SLOW_WORK_MS,
  WINDOW_MS,
} from '../../web/render/device/quality.ts';

/** Feeds whole windows of frames, each with one long hitch, and returns the level after them. */
function run(governor: QualityGovernor, workMs: number, windows: number): Level {
  for (let frame = 0; frame < windows * MIN_WINDOW_FRAMES; frame++) {
    governor.observe(frame % MIN_WINDOW_FRAMES === 0 ? 500 : workMs, frame * WINDOW_MS);
  }
  return governor.level('auto');
}

test('software starts low, hardware starts high, and a choice overrides both', () => {
  assert.equal(new QualityGovernor(true).level('auto').quality, 'low');
  assert.equal(new QualityGovernor(false).level('auto').quality, 'high');
  assert.equal(new QualityGovernor(true).level('medium').quality, 'medium');
});

test('quality holds between its thresholds, and reaches both ends beyond them', () => {
  const governor = new QualityGovernor(false);
  const first = governor.level('auto');
  assert.equal(run(governor, SLOW_WORK_MS, 50), first);
  assert.equal(run(governor, QUICK_WORK_MS, 50), first);
  assert.equal(run(governor, SLOW_WORK_MS + 1, 50), governor.level('low'));
  assert.equal(run(governor, QUICK_WORK_MS - 1, 2000), governor.level('high'));
});

test('each step down doubles the wait before a step up', () => {
  const governor = new QualityGovernor(false);
  const first = governor.level('auto');
  for (const patience of [2 * FIRST_PATIENCE, 4 * FIRST_PATIENCE]) {
    const lower = run(governor, SLOW_WORK_MS + 1, 1);
    assert.notEqual(lower, first);
    assert.equal(run(governor, 1, patience - 1), lower);
    assert.equal(run(governor, 1, 1), first);
  }
});

test('a large or dense screen stays within the pixels of its level', () => {
  const high = new QualityGovernor(false).level('high');
  assert.deepEqual(drawingSize({ width: 400, height: 800, pixelRatio: 3 }, high), [800, 1600]);
  const [width, height] = drawingSize({ width: 3840, height: 2160, pixelRatio: 2 }, high);
  assert.ok(Math.abs((width * height) / high.maxPixels - 1) < 0.005);
  assert.ok(Math.abs(width / height - 16 / 9) < 0.005);
});
