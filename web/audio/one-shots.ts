// Sounds that play once.

import { glide, type Recipe, tone, type Waveform } from './waveform.ts';

/** The notes are of one pentatonic scale, so that any two sound well together. */
const HZ = { d4: 293.66, a4: 440, d5: 587.33, e5: 659.26, fSharp5: 739.99, a5: 880, b5: 987.77, d6: 1174.66 };
/** A church bell's hum, prime, tierce, quint, nominal and upper partials: the ratio, level and share of its length. */
const BELL_PARTIALS = [
  [0.5, 0.5, 1],
  [1, 0.8, 0.8],
  [1.003, 0.4, 0.8],
  [1.2, 0.5, 0.6],
  [1.5, 0.2, 0.45],
  [2, 0.7, 0.45],
  [3, 0.25, 0.25],
  [4.1, 0.12, 0.15],
] as const;

/** Small metal bars, struck one after another. */
function arpeggio(waveform: Waveform, notes: number[], stepSeconds: number): void {
  const ringSeconds = waveform.seconds - notes.length * stepSeconds;
  notes.forEach((hertz, index) => {
    waveform.strike(index * stepSeconds, ringSeconds, 1, tone(hertz));
    waveform.strike(index * stepSeconds, ringSeconds / 4, 0.15, tone(hertz * 2.76));
  });
}

/** Wood on wood. Its upper part is what a phone's speaker can play. */
export function knock(waveform: Waveform, at: number, hertz: number, seconds: number): void {
  waveform.strike(at, seconds, 1, tone(glide(hertz * 1.5, hertz, seconds / 5)));
  waveform.strike(at, seconds / 2, 0.5, waveform.noise(hertz * 4, 3));
}

function latch(waveform: Waveform, at: number): void {
  waveform.strike(at, 0.04, 0.5, waveform.noise(2200, 5));
  waveform.strike(at + 0.03, 0.06, 0.35, waveform.noise(1400, 6));
}

/** A bubble's note rises as it nears the surface. */
export function bubble(waveform: Waveform, at: number, level: number): void {
  const hertz = waveform.random(350, 1300);
  const seconds = 70 / hertz;
  waveform.strike(at, seconds, level, tone(glide(hertz, hertz * 1.7, seconds)));
}

export const SHOTS: Record<string, Recipe> = {
  chime: { seconds: 2.4, peak: 0.4, record: (waveform) => arpeggio(waveform, [HZ.d5, HZ.a5, HZ.d6], 0.12) },
  take: { seconds: 0.8, peak: 0.3, record: (waveform) => arpeggio(waveform, [HZ.e5, HZ.a5], 0.07) },
  appear: {
    seconds: 1.6,
    peak: 0.3,
    record: (waveform) => arpeggio(waveform, [HZ.a4, HZ.d5, HZ.fSharp5, HZ.a5, HZ.b5, HZ.d6], 0.055),
  },
  bell: {
    seconds: 5,
    peak: 0.6,
    record(waveform) {
      for (const [ratio, level, share] of BELL_PARTIALS)
        waveform.strike(0, waveform.seconds * share, level, tone(HZ.d4 * ratio));
      waveform.strike(0, 0.05, 0.4, waveform.noise(1800, 2));
    },
  },
  click: { seconds: 0.1, peak: 0.3, record: (waveform) => latch(waveform, 0) },
  thud: { seconds: 0.4, peak: 0.6, record: (waveform) => knock(waveform, 0, 75, 0.4) },
  splash: {
    seconds: 1.1,
    peak: 0.45,
    record(waveform) {
      waveform.strike(0, 0.25, 1, tone(glide(140, 320, 0.15)));
      waveform.strike(0.02, 1, 0.9, waveform.noise(glide(2400, 700, 0.6), 1.2));
      for (let count = 0; count < 14; count++) bubble(waveform, waveform.random(0.1, 0.8), waveform.random(0.1, 0.35));
    },
  },
  open: {
    seconds: 0.6,
    peak: 0.3,
    record(waveform) {
      latch(waveform, 0);
      waveform.swell(0.08, 0.5, 0.12, waveform.noise(glide(260, 520, 0.5), 7));
    },
  },
  close: {
    seconds: 0.75,
    peak: 0.4,
    record(waveform) {
      waveform.swell(0, 0.45, 0.1, waveform.noise(glide(480, 260, 0.45), 7));
      knock(waveform, 0.45, 100, 0.28);
      latch(waveform, 0.48);
    },
  },
  lift: {
    seconds: 0.22,
    peak: 0.18,
    record: (waveform) => waveform.swell(0, 0.22, 1, waveform.noise(glide(300, 900, 0.22), 3)),
  },
  release: {
    seconds: 0.26,
    peak: 0.18,
    record: (waveform) => waveform.swell(0, 0.26, 1, waveform.noise(glide(950, 280, 0.26), 3)),
  },
  step: {
    seconds: 0.18,
    peak: 0.16,
    record(waveform) {
      knock(waveform, 0, 95, 0.12);
      waveform.strike(0.025, 0.15, 0.16, waveform.noise(1100, 1.5));
    },
  },
  landing: {
    seconds: 0.3,
    peak: 0.3,
    record(waveform) {
      knock(waveform, 0, 80, 0.22);
      knock(waveform, 0.04, 95, 0.14);
      waveform.strike(0.03, 0.26, 0.25, waveform.noise(900, 1.5));
    },
  },
};
