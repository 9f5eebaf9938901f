// Sounds that go on. Their lengths differ, so that together they do not repeat for a long time.

import type { LoopingSound } from '../../render/report.ts';
import { bubble } from './shots.ts';
import { glide, type Recipe, type Tape, tone } from './tape.ts';

/** Noise without a pause, in waves that differ in strength and pitch. */
function waves(tape: Tape, count: number, level: number, hertz: number, focus: number): void {
  const apart = tape.seconds / count;
  for (let wave = 0; wave < count; wave++) {
    const pitch = glide(hertz * tape.random(0.7, 1.4), hertz * tape.random(0.7, 1.4), 2 * apart);
    tape.swell(wave * apart, 2 * apart, level * tape.random(0.4, 1), tape.noise(pitch, focus));
  }
}

function scatter(tape: Tape, perSecond: number, sound: (at: number) => void): void {
  for (let count = 0; count < perSecond * tape.seconds; count++) sound(tape.random(0, tape.seconds));
}

function cricket(tape: Tape, hertz: number, chirps: number, level: number): void {
  for (let chirp = 0; chirp < chirps; chirp++) {
    if (tape.random() < 0.2) continue;
    const at = ((chirp + tape.random(0, 0.15)) * tape.seconds) / chirps;
    for (let pulse = 0; pulse < 3; pulse++) tape.swell(at + pulse * 0.036, 0.024, level, tone(hertz));
  }
}

export const LOOPS: Record<LoopingSound['kind'], Recipe> = {
  water: {
    seconds: 7,
    peak: 0.4,
    record(tape) {
      waves(tape, 5, 0.16, 420, 2);
      waves(tape, 9, 0.04, 1400, 2);
      scatter(tape, 16, (at) => bubble(tape, at, tape.random(0.2, 0.8) ** 2));
    },
  },
  fire: {
    seconds: 6,
    peak: 0.45,
    record(tape) {
      waves(tape, 14, 0.22, 130, 1.5);
      scatter(tape, 12, (at) =>
        tape.strike(at, tape.random(0.008, 0.035), tape.random() ** 3, tape.noise(tape.random(900, 3600), 2)),
      );
    },
  },
  wind: {
    seconds: 11,
    peak: 0.35,
    record(tape) {
      waves(tape, 3, 1, 260, 2.5);
      waves(tape, 4, 0.35, 620, 12);
    },
  },
  insects: {
    seconds: 9,
    peak: 0.09,
    record(tape) {
      cricket(tape, 3900, 14, 1);
      cricket(tape, 4350, 17, 0.5);
      cricket(tape, 3500, 11, 0.35);
    },
  },
  hum: {
    seconds: 4,
    peak: 0.22,
    record(tape) {
      // Each makes whole turns in the loop. Those half a hertz apart beat slowly.
      const partials = [
        [73.5, 1],
        [147, 0.7],
        [147.5, 0.3],
        [220, 0.35],
        [220.25, 0.15],
        [294, 0.15],
      ] as const;
      for (const [hertz, level] of partials) {
        const signal = tone(hertz);
        tape.add(0, tape.seconds, (seconds) => level * signal(seconds));
      }
    },
  },
};
