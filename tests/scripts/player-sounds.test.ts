import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LOOPS } from '../../web/audio/loops.ts';
import { SHOTS } from '../../web/audio/one-shots.ts';
import { render } from '../../web/audio/waveform.ts';

test('no sound clicks at its start, its end or its seam', () => {
  for (const [name, recipe] of Object.entries(SHOTS)) {
    const samples = render(recipe);
    assert.ok(samples.every(Number.isFinite), name);
    for (const end of [0, -1]) assert.ok(Math.abs(samples.at(end) ?? 1) < 0.001, name);
  }
  for (const [name, recipe] of Object.entries(LOOPS)) {
    const samples = render(recipe);
    // A click is a sudden change of slope. A steep slope is not: a hum's partials all cross zero at its seam.
    const at = (index: number): number => samples.at(index) ?? 0;
    const [seam = 1, ...bends] = samples.map((sample, index) => Math.abs(sample - 2 * at(index - 1) + at(index - 2)));
    assert.ok(bends.filter((bend) => bend >= seam).length / bends.length > 0.02, name);
  }
});
