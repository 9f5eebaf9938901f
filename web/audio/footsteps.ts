// A step on each of the surfaces that are built in.

import { bubble, knock } from './one-shots.ts';
import { glide, type Recipe, tone, type Waveform } from './waveform.ts';

/** Many small things giving way, the first ones loudest. */
function crunch(waveform: Waveform, grains: number, hertz: number, focus: number): void {
  for (let grain = 0; grain < grains; grain++) {
    const share = waveform.random() ** 1.5;
    const pitch = waveform.noise(hertz * waveform.random(0.6, 1.5), focus);
    waveform.strike(share * (waveform.seconds - 0.04), 0.035, (1 - share) * waveform.random(0.2, 0.6), pitch);
  }
}

const step = (seconds: number, peak: number, record: Recipe['record']): Recipe => ({ seconds, peak, record });

export const FOOTSTEPS: Record<string, Recipe> = {
  stone: step(0.14, 0.17, (waveform) => {
    knock(waveform, 0, 130, 0.06);
    waveform.strike(0, 0.05, 0.7, waveform.noise(2300, 2.5));
    waveform.strike(0.035, 0.08, 0.25, waveform.noise(1700, 2));
  }),
  wood: step(0.24, 0.2, (waveform) => {
    knock(waveform, 0, 115, 0.2);
    waveform.strike(0, 0.14, 0.45, tone(265));
    waveform.strike(0.04, 0.08, 0.2, waveform.noise(800, 4));
  }),
  grass: step(0.24, 0.1, (waveform) => {
    knock(waveform, 0, 70, 0.08);
    waveform.swell(0, 0.22, 0.3, waveform.noise(glide(3400, 2200, 0.22), 1.2));
    crunch(waveform, 10, 3000, 2);
  }),
  sand: step(0.24, 0.12, (waveform) => {
    knock(waveform, 0, 75, 0.07);
    crunch(waveform, 44, 1900, 1.5);
  }),
  snow: step(0.3, 0.13, (waveform) => {
    knock(waveform, 0, 65, 0.1);
    crunch(waveform, 36, 850, 7);
  }),
  metal: step(0.4, 0.17, (waveform) => {
    knock(waveform, 0, 120, 0.07);
    for (const [index, hertz] of [392, 663, 1117, 1730].entries())
      waveform.strike(0, 0.38 / (1 + index / 2), 0.3, tone(hertz));
  }),
  water: step(0.42, 0.18, (waveform) => {
    waveform.strike(0, 0.38, 0.8, waveform.noise(glide(2200, 900, 0.3), 1.3));
    for (let count = 0; count < 6; count++) bubble(waveform, waveform.random(0.03, 0.2), waveform.random(0.2, 0.5));
  }),
};
