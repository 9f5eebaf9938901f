// Sounds that play once.

import type { SoundName } from '../../bridge/messages.ts';
import { glide, type Recipe, type Tape, tone } from './tape.ts';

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
function arpeggio(tape: Tape, notes: number[], stepSeconds: number): void {
  const ringSeconds = tape.seconds - notes.length * stepSeconds;
  notes.forEach((hertz, index) => {
    tape.strike(index * stepSeconds, ringSeconds, 1, tone(hertz));
    tape.strike(index * stepSeconds, ringSeconds / 4, 0.15, tone(hertz * 2.76));
  });
}

/** Wood on wood. Its upper part is what a phone's speaker can play. */
function knock(tape: Tape, at: number, hertz: number, seconds: number): void {
  tape.strike(at, seconds, 1, tone(glide(hertz * 1.5, hertz, seconds / 5)));
  tape.strike(at, seconds / 2, 0.5, tape.noise(hertz * 4, 3));
}

function latch(tape: Tape, at: number): void {
  tape.strike(at, 0.04, 0.5, tape.noise(2200, 5));
  tape.strike(at + 0.03, 0.06, 0.35, tape.noise(1400, 6));
}

/** A bubble's note rises as it nears the surface. */
export function bubble(tape: Tape, at: number, level: number): void {
  const hertz = tape.random(350, 1300);
  const seconds = 70 / hertz;
  tape.strike(at, seconds, level, tone(glide(hertz, hertz * 1.7, seconds)));
}

export const SHOTS: Record<SoundName | 'step' | 'landing', Recipe> = {
  chime: { seconds: 2.4, peak: 0.4, record: (tape) => arpeggio(tape, [HZ.d5, HZ.a5, HZ.d6], 0.12) },
  take: { seconds: 0.8, peak: 0.3, record: (tape) => arpeggio(tape, [HZ.e5, HZ.a5], 0.07) },
  appear: {
    seconds: 1.6,
    peak: 0.3,
    record: (tape) => arpeggio(tape, [HZ.a4, HZ.d5, HZ.fSharp5, HZ.a5, HZ.b5, HZ.d6], 0.055),
  },
  bell: {
    seconds: 5,
    peak: 0.6,
    record(tape) {
      for (const [ratio, level, share] of BELL_PARTIALS)
        tape.strike(0, tape.seconds * share, level, tone(HZ.d4 * ratio));
      tape.strike(0, 0.05, 0.4, tape.noise(1800, 2));
    },
  },
  click: { seconds: 0.1, peak: 0.3, record: (tape) => latch(tape, 0) },
  thud: { seconds: 0.4, peak: 0.6, record: (tape) => knock(tape, 0, 75, 0.4) },
  splash: {
    seconds: 1.1,
    peak: 0.45,
    record(tape) {
      tape.strike(0, 0.25, 1, tone(glide(140, 320, 0.15)));
      tape.strike(0.02, 1, 0.9, tape.noise(glide(2400, 700, 0.6), 1.2));
      for (let count = 0; count < 14; count++) bubble(tape, tape.random(0.1, 0.8), tape.random(0.1, 0.35));
    },
  },
  open: {
    seconds: 0.6,
    peak: 0.3,
    record(tape) {
      latch(tape, 0);
      tape.swell(0.08, 0.5, 0.12, tape.noise(glide(260, 520, 0.5), 7));
    },
  },
  close: {
    seconds: 0.75,
    peak: 0.4,
    record(tape) {
      tape.swell(0, 0.45, 0.1, tape.noise(glide(480, 260, 0.45), 7));
      knock(tape, 0.45, 100, 0.28);
      latch(tape, 0.48);
    },
  },
  lift: { seconds: 0.22, peak: 0.18, record: (tape) => tape.swell(0, 0.22, 1, tape.noise(glide(300, 900, 0.22), 3)) },
  release: {
    seconds: 0.26,
    peak: 0.18,
    record: (tape) => tape.swell(0, 0.26, 1, tape.noise(glide(950, 280, 0.26), 3)),
  },
  step: {
    seconds: 0.18,
    peak: 0.16,
    record(tape) {
      knock(tape, 0, 95, 0.12);
      tape.strike(0.025, 0.15, 0.16, tape.noise(1100, 1.5));
    },
  },
  landing: {
    seconds: 0.3,
    peak: 0.3,
    record(tape) {
      knock(tape, 0, 80, 0.22);
      knock(tape, 0.04, 95, 0.14);
      tape.strike(0.03, 0.26, 0.25, tape.noise(900, 1.5));
    },
  },
};
